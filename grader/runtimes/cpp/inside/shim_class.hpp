// Follows shim.hpp, and makes a sequence of calls on one object. The judge defines GRADER_CLASS,
// GRADER_SUITE_TYPES, GRADER_METHOD_COUNT, and GRADER_METHODS as a
// GRADER_METHOD(index, name, Shape of what it returns, Shape...) for each method.
#ifdef GRADER_METHODS

namespace grader_shim {

template <int Index>
struct Method;

#define GRADER_METHOD(index, name, ...)                                      \
    template <>                                                              \
    struct Method<index> {                                                   \
        using Shapes = List<__VA_ARGS__>;                                    \
        template <class Owner>                                               \
        static auto address(Owner*) -> decltype(&Owner::name);               \
        template <class Owner, class... Arguments>                           \
        static decltype(auto) call(Owner* owner, Arguments&&... arguments) { \
            return owner->name(static_cast<Arguments&&>(arguments)...);      \
        }                                                                    \
    };
GRADER_METHODS

template <class Called, class Owner>
using ParametersOf =
    decltype(parameters_of(any_of_type<Owner*>(), Called::address(any_of_type<Owner*>())));

template <class Called, class Owner, class Returns, class... Shapes>
void call_method(Host& host, Owner* owner, List<Returns, Shapes...> /*shapes*/) {
    const auto call = [&](auto&&... arguments) {
        grader_shim::answer_with<Returns>(host, [&]() -> decltype(auto) {
            return Called::call(owner, static_cast<decltype(arguments)>(arguments)...);
        });
    };
    constexpr List<Shapes...> shapes;
    if constexpr (Can<ParametersOf, Called, Owner>) {
        grader_shim::read_and_call(host, call, ParametersOf<Called, Owner>{}, shapes);
    } else {
        grader_shim::read_and_call(host, call, decltype(suite_types(shapes)){}, shapes);
    }
}

template <int Index, class Owner>
void call_method_at([[maybe_unused]] Host& host, [[maybe_unused]] Owner* owner,
                    [[maybe_unused]] long index) {
    if constexpr (Index < GRADER_METHOD_COUNT) {
        index == Index
            ? grader_shim::call_method<Method<Index>>(host, owner, typename Method<Index>::Shapes{})
            : grader_shim::call_method_at<Index + 1>(host, owner, index);
    }
}

/// The constructor's arguments last through all calls, because the object may refer to them.
template <class Owner, class... Arguments>
void construct_and_call(Host& host, Arguments&... arguments) {
    Owner* owner = nullptr;
    host.enter();
    if constexpr (sizeof...(Arguments) == 0) {
        owner = ::new (Zeroed{host}) Owner;
    } else if constexpr (Can<Constructed, Owner, Arguments...>) {
        owner = ::new (Zeroed{host}) Owner(arguments...);
    } else {
        owner = ::new (Zeroed{host}) Owner(static_cast<Arguments&&>(arguments)...);
    }
    host.leave();
    for (long index = host.next_call(); index >= 0; index = host.next_call())
        grader_shim::call_method_at<0>(host, owner, index);
}

inline void run_case(Host* host) {
    current_host = host;
    using Target = ::GRADER_CLASS;
    constexpr List<GRADER_SHAPES> shapes;
    const auto call = [&](auto&... arguments) {
        grader_shim::construct_and_call<Target>(*host, arguments...);
    };
    grader_shim::read_and_call(*host, call, decltype(suite_types(shapes)){}, shapes);
}

}  // namespace grader_shim

#endif
