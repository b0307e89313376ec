// Appended to a C++ submission, after plugin_abi.h, to make it a plugin. The submission's names and
// macros may break any library header, so this includes none, and knows types by what they can do.
// It is C++17, since Clang has no concepts before C++20.
// Each word in it is #undef'ed first. This part reads and writes values, and shim_nodes.hpp,
// shim_function.hpp and shim_class.hpp follow it. The judge defines:
//   GRADER_SIGNATURE    the suite's signature, as a plugin spells it
//   GRADER_SHAPES       a Shape for each parameter of the function or the constructor
//   GRADER_RESULT       the index of the parameter that belongs to the answer, or -1
//   GRADER_SUITE_TYPES  if this may include what it needs to name the suite's own types

#ifdef GRADER_SUITE_TYPES
#include <string>
#include <vector>
#endif

namespace grader_shim {

using Host = const ::grader_host;
using Size = decltype(sizeof 0);

struct Zeroed {
    Host& host;
};

}  // namespace grader_shim

inline void* operator new(::grader_shim::Size size, ::grader_shim::Zeroed zeroed) {
    constexpr ::grader_shim::Size alignment = 64;
    char* memory = static_cast<char*>(zeroed.host.allocate(size + alignment));
    return memory + (alignment - reinterpret_cast<::grader_shim::Size>(memory) % alignment);
}

namespace grader_shim {

enum class Kind { of_int, of_long, of_double, of_bool, of_string, of_char, of_void, of_node };

/// `Class` is the place of a node's class among the suite's.
template <Kind Scalar, int Depth, int Class = 0>
struct Shape {};

template <int Class>
struct NodeClass;
template <class Node, int Class>
struct NodeCallbacks;

template <class... Types>
struct List {};

template <class Type>
Type without_reference(const Type&);
template <class Type>
Type& any_of_type();
template <class Type>
using Plain = decltype(grader_shim::without_reference(any_of_type<Type>()));

template <template <class...> class Use, class... Types, class = List<Use<Types...>>>
constexpr bool is_valid(List<Types...>* /*types*/) {
    return true;
}
template <template <class...> class Use>
constexpr bool is_valid(...) {
    return false;
}

/// Whether `Use`, the type of an expression, exists for these types.
template <template <class...> class Use, class... Types>
constexpr bool Can = grader_shim::is_valid<Use>(static_cast<List<Types...>*>(nullptr));

template <class Type>
using AsText =
    decltype(static_cast<void>(static_cast<const char*>(any_of_type<const Type>().data())),
             any_of_type<const Type>().substr(0));
template <class Type>
using AsSequence = List<typename Type::value_type, decltype(any_of_type<const Type>().size()),
                        decltype(any_of_type<const Type>().begin())>;
template <class Type>
using AsIntVector = decltype(static_cast<const int*>(any_of_type<const Type>().data()));
template <class Type>
using AsLink =
    List<decltype(static_cast<const void*>(any_of_type<Type>())), decltype(*any_of_type<Type>())>;

template <class Type, class... Arguments>
using Constructed = decltype(::new Type(any_of_type<Arguments>()...));

template <class Type, class... Others>
constexpr bool OneOf = (__is_same(Type, Others) || ...);
template <class Type>
constexpr bool Real = OneOf<Type, float, double, long double>;
template <class Type>
constexpr bool Integer =
    OneOf<Type, signed char, unsigned char, short, unsigned short, int, unsigned, long,
          unsigned long, long long, unsigned long long, __int128_t, __uint128_t>;
template <class Type>
constexpr bool Text = Can<AsText, Type>;
template <class Type>
constexpr bool TextPointer = OneOf<Type, char*, const char*>;
template <class Type>
constexpr bool Sequence = !Text<Type> && Can<AsSequence, Type>;
template <class Type>
constexpr bool IntVector = Can<AsIntVector, Type>;
template <class Type>
constexpr bool Link = Can<AsLink, Type>;

template <class Pointer, int Class>
constexpr const ::grader_node_class* callbacks_for() {
    return &NodeCallbacks<Plain<decltype(*any_of_type<Pointer>())>, Class>::table;
}

template <class Type, Kind Scalar, int Depth, int Class>
constexpr bool can_hold(Shape<Scalar, Depth, Class> /*shape*/) {
    if constexpr (Depth > 0 && Sequence<Type>) {
        return can_hold<typename Type::value_type>(Shape<Scalar, Depth - 1, Class>{});
    } else if constexpr (Depth > 0) {
        return false;
    } else if constexpr (Scalar == Kind::of_node) {
        return Link<Type>;
    } else if constexpr (Scalar == Kind::of_string || Scalar == Kind::of_char) {
        return Text<Type> || TextPointer<Type> || OneOf<Type, char>;
    } else if constexpr (Scalar == Kind::of_bool) {
        return OneOf<Type, bool> || Integer<Type>;
    } else if constexpr (Real<Type>) {
        return Scalar != Kind::of_long && sizeof(Type) >= 8;
    } else {
        return Integer<Type> && Scalar != Kind::of_double &&
               sizeof(Type) >= (Scalar == Kind::of_int ? 4 : 8);
    }
}

template <class Type>
Type read_text(Host& host) {
    unsigned long size = 0;
    const char* text = host.read_text(&size);
    if constexpr (Text<Type>) {
        return Type(text, size);
    } else if constexpr (TextPointer<Type>) {
        char* copy = static_cast<char*>(host.allocate(size + 1));
        for (unsigned long index = 0; index < size; ++index) copy[index] = text[index];
        return copy;
    } else {
        if (size != 1) host.fail("a char parameter cannot hold this string");
        return text[0];
    }
}

template <class Type, Kind Scalar, int Depth, int Class>
Type read_value(Host& host, Shape<Scalar, Depth, Class> /*shape*/) {
    if constexpr (Depth > 0) {
        Type items(host.read_length());
        if constexpr (Scalar == Kind::of_int && IntVector<Type>) {
            host.read_ints(items.data(), items.size());
        } else {
            for (auto&& item : items)
                item =
                    read_value<typename Type::value_type>(host, Shape<Scalar, Depth - 1, Class>{});
        }
        return items;
    } else if constexpr (Scalar == Kind::of_node) {
        return static_cast<Type>(host.read_node(callbacks_for<Type, Class>()));
    } else if constexpr (Scalar == Kind::of_string || Scalar == Kind::of_char) {
        return read_text<Type>(host);
    } else if constexpr (Scalar == Kind::of_bool) {
        return static_cast<Type>(host.read_bool());
    } else if constexpr (Scalar == Kind::of_double) {
        return static_cast<Type>(host.read_real());
    } else {
        return static_cast<Type>(host.read_integer());
    }
}

template <class Type>
void write_value(Host& host, const Type& value) {
    if constexpr (OneOf<Type, bool>) {
        host.write_bool(value ? 1 : 0);
    } else if constexpr (OneOf<Type, char>) {
        host.write_text(&value, 1);
    } else if constexpr (Integer<Type>) {
        const auto narrowed = static_cast<long long>(value);
        const bool fits = static_cast<Type>(narrowed) == value && (narrowed < 0) == (value < 0);
        fits ? host.write_integer(narrowed) : host.write_other("an integer beyond 64 bits");
    } else if constexpr (Real<Type>) {
        host.write_real(static_cast<double>(value));
    } else if constexpr (TextPointer<Type>) {
        value == nullptr ? host.write_other("a null pointer")
                         : host.write_text(value, __builtin_strlen(value));
    } else if constexpr (Text<Type>) {
        host.write_text(value.data(), value.size());
    } else if constexpr (IntVector<Type>) {
        host.write_ints(value.data(), value.size());
    } else {
        host.write_length(value.size());
        for (const typename Type::value_type& item : value) grader_shim::write_value(host, item);
    }
}

/// The judge can tell what is wrong with any other value, but would take a number for a link.
template <class Type, Kind Scalar, int Depth, int Class>
void write_as(Host& host, const Type& value, Shape<Scalar, Depth, Class> /*shape*/) {
    if constexpr (Scalar != Kind::of_node) {
        grader_shim::write_value(host, value);
    } else if constexpr (Depth > 0) {
        host.write_length(value.size());
        for (const auto& item : value)
            grader_shim::write_as(host, item, Shape<Scalar, Depth - 1, Class>{});
    } else {
        static_assert(Link<Type>);
        host.write_node(callbacks_for<Type, Class>(), value);
    }
}

// The first parameter makes a failure to deduce depend on a template, where it is no error.
template <class Any, class Result, class... Parameters>
List<Parameters...> parameters_of(Any*, Result (*)(Parameters...));
template <class Any, class Result, class Owner, class... Parameters>
List<Parameters...> parameters_of(Any*, Result (Owner::*)(Parameters...));
template <class Any, class Result, class Owner, class... Parameters>
List<Parameters...> parameters_of(Any*, Result (Owner::*)(Parameters...) const);

/// Times `call`, and writes what it returns.
template <class Returns, class Call>
void answer_with(Host& host, Call call) {
    host.enter();
    if constexpr (OneOf<Returns, Shape<Kind::of_void, 0>>) {
        static_cast<void>(call());
        host.leave();
        host.write_null();
    } else {
        const auto& answer = call();
        host.leave();
        grader_shim::write_as(host, answer, Returns{});
    }
}

/// Parameters beyond the suite's are left to their defaults.
template <class Call, class... Unused, class... Arguments>
void read_and_call(Host& /*host*/, Call call, List<Unused...> /*parameters*/, List<> /*shapes*/,
                   Arguments&&... arguments) {
    call(static_cast<Arguments&&>(arguments)...);
}

template <class Call, class Parameter, class... Parameters, class First, class... Shapes,
          class... Arguments>
void read_and_call(Host& host, Call call, List<Parameter, Parameters...> /*parameters*/,
                   List<First, Shapes...> /*shapes*/, Arguments&&... arguments) {
    static_assert(can_hold<Plain<Parameter>>(First{}));
    Plain<Parameter> argument = read_value<Plain<Parameter>>(host, First{});
    const auto call_with = [&](auto&& passed) {
        grader_shim::read_and_call(host, call, List<Parameters...>{}, List<Shapes...>{},
                                   static_cast<Arguments&&>(arguments)...,
                                   static_cast<decltype(passed)>(passed));
    };
    if constexpr (static_cast<int>(sizeof...(Arguments)) == GRADER_RESULT) {
        // A function that takes it by value gets a copy, and so leaves the answer as it was.
        call_with(static_cast<Parameter>(argument));
        grader_shim::write_as(host, argument, First{});
    } else {
        call_with(static_cast<Parameter&&>(argument));
    }
}

#ifdef GRADER_SUITE_TYPES
int suite_type(Shape<Kind::of_int, 0>);
long long suite_type(Shape<Kind::of_long, 0>);
double suite_type(Shape<Kind::of_double, 0>);
bool suite_type(Shape<Kind::of_bool, 0>);
::std::string suite_type(Shape<Kind::of_string, 0>);
char suite_type(Shape<Kind::of_char, 0>);
template <int Class>
typename NodeClass<Class>::Named* suite_type(Shape<Kind::of_node, 0, Class>);

template <Kind Scalar, int Depth, int Class>
auto suite_type(Shape<Scalar, Depth, Class> /*shape*/) {
    return ::std::vector<decltype(suite_type(Shape<Scalar, Depth - 1, Class>{}))>();
}

template <class... Shapes>
List<decltype(suite_type(Shapes{}))&...> suite_types(List<Shapes...>);
#endif

inline Host* current_host = nullptr;

inline void run_case(Host* host);

}  // namespace grader_shim

extern "C" __attribute__((visibility("default"))) const ::grader_plugin_info grader_plugin{
    GRADER_PLUGIN_VERSION, GRADER_SIGNATURE, ::grader_shim::run_case};
