// Follows shim.hpp, and lets the host build and walk nodes. The judge defines GRADER_NODES as a
// GRADER_NODE(index, name, (node.field, ...), Shape...) for each class.
#ifdef GRADER_NODES

namespace grader_shim {

struct InPlace {
    void* memory;
};

}  // namespace grader_shim

inline void* operator new(::grader_shim::Size /*size*/, ::grader_shim::InPlace place) {
    return place.memory;
}

namespace grader_shim {

#define GRADER_NODE(index, name, fields, ...)            \
    template <>                                          \
    struct NodeClass<index> {                            \
        using Named = ::name;                            \
        using Shapes = List<__VA_ARGS__>;                \
        template <class Object, class Use>               \
        static auto with_fields(Object& node, Use use) { \
            return use fields;                           \
        }                                                \
    };
GRADER_NODES

struct TypesOfFields {
    template <class... Fields>
    List<Fields...> operator()(Fields&... /*fields*/) const {
        return {};
    }
};

template <class Node, class First, class... Others>
using Filled = decltype(new Node(any_of_type<First>(), Others()...));

/// As by `new`, so that the solution may delete it. Its own class may have any constructors.
template <class Node, int Class, class First, class... Others>
Node* create_node(List<First, Others...> /*fields*/) {
    // A variable, because GCC takes int() for a null pointer.
    [[maybe_unused]] First value{};
    if constexpr (Can<Constructed, Node>) {
        return new Node();
    } else if constexpr (Can<Constructed, Node, First>) {
        return new Node(value);
    } else if constexpr (Can<Filled, Node, First, Others...>) {
        return new Node(value, Others()...);
    } else {
        auto* node =
            static_cast<Node*>(__builtin_memset(::operator new(sizeof(Node)), 0, sizeof(Node)));
        NodeClass<Class>::with_fields(*node, [](First& first, Others&... others) {
            ::new (InPlace{&first}) First();
            (::new (InPlace{&others}) Others(), ...);
        });
        return node;
    }
}

template <class... Shapes>
struct FieldCodec {
    static constexpr Size count = sizeof...(Shapes);

    template <class... Fields>
    static void read(Fields&... fields) {
        static_assert((can_hold<Fields>(Shapes{}) && ...));
        ((fields = read_value<Fields>(*current_host, Shapes{})), ...);
    }
    template <class... Fields>
    static void write(const Fields&... fields) {
        (grader_shim::write_as(*current_host, fields, Shapes{}), ...);
    }
};

template <class... Shapes>
FieldCodec<Shapes...> codec_for(List<Shapes...>);

/// `Node` comes from the solution's own declarations, so it may lie in a class or a namespace.
template <class Node, int Class>
struct NodeCallbacks {
    using Described = NodeClass<Class>;
    using Codec = decltype(codec_for(typename Described::Shapes{}));

    static void* create() {
        return create_node<Node, Class>(
            decltype(Described::with_fields(any_of_type<Node>(), TypesOfFields{})){});
    }
    static void read_fields(void* node) {
        Described::with_fields(*static_cast<Node*>(node),
                               [](auto&... fields) { Codec::read(fields...); });
    }
    static void write_fields(const void* node) {
        Described::with_fields(*static_cast<const Node*>(node),
                               [](auto&... fields) { Codec::write(fields...); });
    }

    static constexpr ::grader_node_class table{Class, Codec::count, create, read_fields,
                                               write_fields};
};

}  // namespace grader_shim

#endif
