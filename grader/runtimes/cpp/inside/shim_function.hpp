// Follows shim.hpp, and calls a function. The judge defines:
//   GRADER_FUNCTION             the name to call
//   GRADER_CLASS                the class, if it is a method
//   GRADER_RETURNS              the Shape of what it returns
//   GRADER_PARAMETERS           a name for each parameter: "P0, P1"
//   GRADER_TEMPLATE_PARAMETERS  the same, declared: ", class P0, class P1"
#ifdef GRADER_FUNCTION

namespace grader_shim {

// With a fixed number of parameters, these can pick one function from several of that name.
template <class Any, class Result GRADER_TEMPLATE_PARAMETERS>
List<GRADER_PARAMETERS> parameters_by_count(Any*, Result (*)(GRADER_PARAMETERS));
template <class Any, class Result, class Owner GRADER_TEMPLATE_PARAMETERS>
List<GRADER_PARAMETERS> parameters_by_count(Any*, Result (Owner::*)(GRADER_PARAMETERS));
template <class Any, class Result, class Owner GRADER_TEMPLATE_PARAMETERS>
List<GRADER_PARAMETERS> parameters_by_count(Any*, Result (Owner::*)(GRADER_PARAMETERS) const);

template <class Any, class Lambda>
auto parameters_of(Any* any, Lambda*) -> decltype(parameters_of(any, &Lambda::operator()));

#ifdef GRADER_CLASS
using Target = class ::GRADER_CLASS;
#define GRADER_ADDRESS &Owner::GRADER_FUNCTION
#define GRADER_CALLEE owner->GRADER_FUNCTION
#else
struct Target {};
#define GRADER_ADDRESS &::GRADER_FUNCTION
#define GRADER_CALLEE ::GRADER_FUNCTION
#endif

template <class Owner>
using ByType = decltype(parameters_of(any_of_type<Owner*>(), GRADER_ADDRESS));
template <class Owner>
using ByCount = decltype(parameters_by_count(any_of_type<Owner*>(), GRADER_ADDRESS));

template <class Owner, class Shapes = List<GRADER_SHAPES>>
void call_function(Host& host) {
    [[maybe_unused]] auto* owner = ::new (Zeroed{host}) Owner;
    const auto call = [&](auto&&... arguments) {
        grader_shim::answer_with<GRADER_RETURNS>(host, [&]() -> decltype(auto) {
            return GRADER_CALLEE(static_cast<decltype(arguments)>(arguments)...);
        });
    };
    if constexpr (GRADER_RESULT >= 0) host.write_length(2);
    if constexpr (Can<ByType, Owner>) {
        grader_shim::read_and_call(host, call, ByType<Owner>{}, Shapes{});
    } else if constexpr (Can<ByCount, Owner>) {
        grader_shim::read_and_call(host, call, ByCount<Owner>{}, Shapes{});
    } else {
        grader_shim::read_and_call(host, call, decltype(suite_types(Shapes{})){}, Shapes{});
    }
}

inline void run_case(Host* host) {
    current_host = host;
    call_function<Target>(*host);
}

}  // namespace grader_shim

#endif
