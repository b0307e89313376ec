#include "runtimes/c/c_call.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "runtimes/native/native_nodes.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr size_t deepest_c_array = 2;

std::optional<Type> too_deep_type(const Interface& interface) {
    std::vector<Signature> signatures = interface.methods;
    signatures.push_back(interface.entry);
    for (const Signature& signature : signatures) {
        for (const Parameter& parameter : signature.parameters) {
            if (parameter.type.depth() > deepest_c_array) return parameter.type;
        }
        if (signature.returns.depth() > deepest_c_array) return signature.returns;
    }
    return std::nullopt;
}

/// As the shim's macros name it.
std::string kind_of(const Type& type, const Interface& interface) {
    return type.holds_nodes() ? fmt::format("node{}", node_class_index(interface.nodes, type))
                              : to_string(Type{type.innermost()});
}

/// `lengths` has an expression for each level of array.
std::string write_statement(const std::string& kind, const std::string& value,
                            std::vector<std::string> lengths) {
    constexpr std::array forms{"VALUE", "ARRAY", "ROWS"};
    const char* form = forms.at(lengths.size());
    lengths.insert(lengths.begin(), value);
    return fmt::format("GRADER_WRITE_{}({}, {});\n", form, kind, join(lengths, ", "));
}

/// Writes one call, and takes the function's parameters from left to right as it goes.
class CallWriter {
public:
    CallWriter(const CFunction& function, const Interface& interface)
        : function_(function), interface_(interface) {
        for (const std::string& declaration : function.parameters) {
            variables_.push_back(fmt::format("grader_{}", variables_.size()));
            code_ += fmt::format("typedef {};\nGRADER_DECLARE({});\n",
                                 replace_all(declaration, "@", variables_.back() + "_type"),
                                 variables_.back());
        }
    }

    void pass_object() {
        const std::string variable = take();
        code_ += fmt::format("GRADER_REQUIRE(!GRADER_IS_INTEGER({0}));\n{0} = grader_object;\n",
                             variable);
    }

    void read_arguments(const Signature& signature) {
        for (const Parameter& parameter : signature.parameters) read(parameter.type);
    }

    void construct() {
        code_ += "GRADER_TIMED(__auto_type grader_object = " + call() +
                 ");\nGRADER_KEEP(grader_object);\n";
    }

    void call_and_answer(const Type& returns) {
        if (interface_.result) code_ += "grader_io->write_length(2);\n";
        if (returns.is_void()) {
            code_ += "GRADER_TIMED(" + call() + ");\ngrader_io->write_null();\n";
        } else {
            const std::vector<std::string> lengths = returned_lengths(returns.depth());
            code_ += "GRADER_TIMED(__auto_type grader_answer = " + call() + ");\n";
            code_ += write_statement(kind_of(returns, interface_), "grader_answer", lengths);
        }
        if (interface_.result) code_ += argument_writers_.at(*interface_.result);
    }

    bool needs_lengths() const { return needs_lengths_; }
    bool fits() const { return next_ == variables_.size(); }
    const std::string& code() const { return code_; }

private:
    const CFunction& function_;
    const Interface& interface_;
    std::vector<std::string> variables_;
    size_t next_ = 0;
    std::string code_;
    /// For each argument, the statement that writes it back.
    std::vector<std::string> argument_writers_;
    bool needs_lengths_ = false;

    std::string take() { return ++next_ <= variables_.size() ? variables_[next_ - 1] : ""; }
    std::string call() const { return function_.name + "(" + join(variables_, ", ") + ")"; }
    bool declares(size_t ahead, std::string_view part) const {
        return next_ + ahead < variables_.size() &&
               contains(function_.parameters[next_ + ahead], part);
    }

    /// One variable holds the value, and one more follows for each level of array.
    void read(const Type& type) {
        std::string form = type.depth() == 0 ? "VALUE" : "ARRAY";
        if (type.depth() == 2)
            form = declares(0, "[") ? "MATRIX" : declares(2, "*") ? "ROWS" : "GRID";
        const std::string kind = kind_of(type, interface_);
        const std::string value = take();
        std::vector<std::string> lengths;
        while (lengths.size() < type.depth()) lengths.push_back(take());
        code_ += fmt::format("GRADER_READ_{}({}, {}{}{});\n", form, kind, value,
                             lengths.empty() ? "" : ", ", join(lengths, ", "));
        if (form == "ROWS") lengths[1] += "[grader_row]";
        argument_writers_.push_back(write_statement(kind, value, lengths));
    }

    std::vector<std::string> returned_lengths(size_t depth) {
        needs_lengths_ = depth > 0 && fits() && !interface_.is_class;
        std::vector<std::string> lengths(needs_lengths_ ? depth : 0, "GRADER_EXPECTED_LENGTH");
        while (lengths.size() < depth) {
            const std::string pointer = take();
            code_ += "GRADER_MAKE_ROOM(" + pointer + ");\n";
            lengths.push_back(lengths.empty() ? "*" + pointer : "(*" + pointer + ")[grader_row]");
        }
        return lengths;
    }
};

/// A file's own class may be a struct of that name, or a typedef of another.
std::string c_node_type(const std::string& name, const std::vector<CFunction>& functions) {
    const auto is_declared = [&](const std::string& spelling) {
        return std::ranges::any_of(functions, [&](const CFunction& function) {
            return contains(" " + replace_all(function.prototype, "(", " "), " " + spelling + " *");
        });
    };
    return !is_declared("struct " + name) && is_declared(name) ? name : "struct " + name;
}

std::string write_node_classes(const std::vector<CFunction>& functions,
                               const Interface& interface) {
    std::string declarations;
    std::string definitions;
    for (size_t index = 0; index < interface.nodes.size(); ++index) {
        const NodeClass& node = interface.nodes[index];
        declarations += fmt::format(R"(typedef {1} grader_node{0};
static const struct grader_node_class grader_class{0};
#define GRADER_FITS_node{0}(value) GRADER_IS_LINK(grader_node{0}, value)
#define GRADER_NEXT_node{0}(value) grader_io->read_node(&grader_class{0})
#define GRADER_PUT_node{0}(value) GRADER_PUT_LINK(grader_class{0}, grader_node{0}, value)
)",
                                    index, c_node_type(node.name, functions));
        std::string reads;
        std::string writes;
        for (const auto& [name, type] : node.fields) {
            const std::string kind = kind_of(type, interface);
            const std::vector<std::string> lengths(type.depth(), "node->" + c_length_field(name));
            reads +=
                type.is_array()
                    ? fmt::format("GRADER_READ_LINKS({}, node->{}, {});\n", kind, name, lengths[0])
                    : fmt::format("GRADER_READ_VALUE({}, node->{});\n", kind, name);
            writes += write_statement(kind, "node->" + name, lengths);
        }
        definitions += fmt::format(
            R"(static void* grader_create{0}(void) {{ return grader_io->allocate(sizeof(grader_node{0})); }}
static void grader_read{0}(void* memory) {{ grader_node{0}* node = memory; {1} }}
static void grader_write{0}(const void* memory) {{ const grader_node{0}* node = memory; {2} }}
static const struct grader_node_class grader_class{0} = {{{0}, {3}, grader_create{0}, grader_read{0}, grader_write{0}}};
)",
            index, reads, writes, node.fields.size());
    }
    return declarations + definitions;
}

const CFunction* function_named(const std::vector<CFunction>& functions, const std::string& name) {
    const auto found = std::ranges::find(functions, name, &CFunction::name);
    return found != functions.end() ? &*found : nullptr;
}

/// As LeetCode spells it: lRUCacheGet.
std::string member_name(std::string class_name, std::string member) {
    class_name[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(class_name[0])));
    member[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(member[0])));
    return class_name + member;
}

/// Its templates differ in letter case and underscores, so any such spelling will do.
const CFunction* member_function(const std::vector<CFunction>& functions,
                                 const std::string& class_name, const std::string& member) {
    const std::string name = member_name(class_name, member);
    if (const CFunction* exact = function_named(functions, name)) return exact;
    const auto plain = [](const std::string& text) {
        return in_lowercase(replace_all(text, "_", ""));
    };
    const auto found = std::ranges::find_if(
        functions, [&](const CFunction& function) { return plain(function.name) == plain(name); });
    return found != functions.end() ? &*found : nullptr;
}

std::optional<std::string> write_function_case(const std::vector<CFunction>& functions,
                                               const Interface& interface) {
    const CFunction* function = function_named(functions, interface.entry.name);
    if (function == nullptr) return std::nullopt;
    CallWriter writer(*function, interface);
    writer.read_arguments(interface.entry);
    writer.call_and_answer(interface.entry.returns);
    if (!writer.fits()) return std::nullopt;
    const std::string mark =
        fmt::format("__attribute__((visibility(\"default\"))) char {};\n", needs_lengths_symbol);
    return (writer.needs_lengths() ? mark : "") + "static void grader_call(void) {\n" +
           writer.code() + "}";
}

/// A class with no state, such as LeetCode's Codec, is plain functions under the methods' names.
std::optional<std::string> write_class_case(const std::vector<CFunction>& functions,
                                            const Interface& interface) {
    const std::string& class_name = interface.entry.name;
    const CFunction* create = member_function(functions, class_name, "create");
    if (create == nullptr && !interface.entry.parameters.empty()) return std::nullopt;
    std::string code = "static void grader_call(void) {\n";
    if (create != nullptr) {
        CallWriter writer(*create, interface);
        writer.read_arguments(interface.entry);
        writer.construct();
        if (!writer.fits()) return std::nullopt;
        code += writer.code();
    }
    code += "for (long grader_method; (grader_method = grader_io->next_call()) >= 0;) {\n";
    for (size_t index = 0; index < interface.methods.size(); ++index) {
        const Signature& method = interface.methods[index];
        const CFunction* function = create != nullptr
                                        ? member_function(functions, class_name, method.name)
                                        : function_named(functions, method.name);
        if (function == nullptr) return std::nullopt;
        CallWriter writer(*function, interface);
        if (create != nullptr) writer.pass_object();
        writer.read_arguments(method);
        writer.call_and_answer(method.returns);
        if (!writer.fits()) return std::nullopt;
        code += fmt::format("if (grader_method == {}) {{\n{}}}\n", index, writer.code());
    }
    return code + "}}";
}

std::string c_parameters(const Signature& signature, std::vector<std::string> parameters = {}) {
    for (const auto& [name, type] : signature.parameters) {
        parameters.push_back(c_type(type) + " " + name);
        if (type.depth() == 1) parameters.push_back("size_t " + name + "_len");
        if (type.depth() == 2)
            parameters.push_back(fmt::format("size_t {0}_rows, size_t {0}_cols", name));
    }
    if (signature.returns.depth() >= 1) parameters.emplace_back("int* returnSize");
    if (signature.returns.depth() == 2) parameters.emplace_back("int** returnColumnSizes");
    return join(parameters, ", ");
}

}  // namespace

std::optional<std::string> write_c_calls(const std::vector<CFunction>& functions,
                                         const Interface& interface) {
    if (too_deep_type(interface)) return std::nullopt;
    const auto calls = interface.is_class ? write_class_case(functions, interface)
                                          : write_function_case(functions, interface);
    return calls ? std::optional(write_node_classes(functions, interface) + *calls) : std::nullopt;
}

std::string c_convention_for(const Interface& interface) {
    if (const auto type = too_deep_type(interface)) {
        return fmt::format("C has no convention for {}, so this problem cannot be solved in C.",
                           to_string(*type));
    }
    const Signature& entry = interface.entry;
    if (!interface.is_class)
        return fmt::format("In C that is: {} {}({})", c_type(entry.returns), entry.name,
                           c_parameters(entry));
    std::string text = fmt::format("In C that is:\n  {}* {}({})", entry.name,
                                   member_name(entry.name, "create"), c_parameters(entry));
    for (const Signature& method : interface.methods) {
        text += fmt::format("\n  {} {}({})", c_type(method.returns),
                            member_name(entry.name, method.name),
                            c_parameters(method, {entry.name + "* obj"}));
    }
    return text;
}

}  // namespace grader
