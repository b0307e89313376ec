#include "import/types.hpp"

#include <algorithm>
#include <array>

#include "import/pattern.hpp"

namespace grader::importer {
namespace {

std::string base_named(const std::string& word, std::string_view extension) {
    const bool has_one_text_type = extension == ".py" || extension == ".js" || extension == ".ts";
    // Python's and Go's int holds a long.
    if (word == "int" && (extension == ".py" || extension == ".go")) return "integer";
    static constexpr std::array<std::pair<const char*, const char*>, 10> names = {{
        {"^(int|Int|Integer|integer|short|i32|int32|int32_t)$", "int"},
        {"^(long|Long|ll|i64|u64|int64|int64_t|uint64_t)$", "long"},
        {"^(unsigned|uint|u32|uint32|uint32_t|usize|size_t|bigint)$", "integer"},
        {"^(double|Double|float|Float|f64|f32|float64|float32)$", "double"},
        {"^(bool|boolean|Boolean)$", "bool"},
        {"^(char|Char|character|Character|byte|rune)$", "char"},
        {"^(string|String|str|string_view)$", "string"},
        {"^(number|Number)$", "number"},
        {"^_?Node$", "Node"},
        {"^(any|Any|auto|object|Object)$", ""},
    }};
    for (const auto& [pattern, base] : names) {
        if (has_match(word, pattern))
            return has_one_text_type && base == std::string_view("string") ? "text" : base;
    }
    return word;
}

}  // namespace

std::string DeclaredType::name() const {
    std::string text = base;
    for (size_t level = 0; level < depth; ++level) text += "[]";
    return text;
}

DeclaredType read_type(std::string_view text, std::string_view extension) {
    if (has_match(text, R"(^\s*(None|Unit|\(\))\s*$|\bvoid\s*$)")) return {"void", 0};
    DeclaredType type;
    const std::string plain = replace_matches(std::string(text), R"(\w+(::|\.)|@\w+|'\w+ )", "");
    for (const Match& token :
         find_matches(plain, R"(\[\s*\d*\s*\]|\[,\]|&(?:mut )?\[|[A-Za-z_]\w*)")) {
        const std::string& word = token[0];
        if (word == "[,]") {
            type.depth += 2;
        } else if (
            has_match(word,
                      R"(\[|^(vector|Vec|[Ll]ist|(I|Array|Linked|Mutable)List|Array|Sequence)$)")) {
            ++type.depth;
        } else if (const auto array = find_match(word, "^(Int|Long|Double|Boolean|Char)Array$")) {
            type = {base_named((*array)[1], extension), type.depth + 1};
        } else if (!has_match(word,
                              "^(const|final|public|private|protected|internal|static|inline|"
                              "constexpr|virtual|override|synchronized|struct|signed|mut|readonly|"
                              "Optional|Option|Union|Box|Rc|RefCell|null|None|undefined)$")) {
            const std::string base = base_named(word, extension);
            const bool only_qualifies =
                base == "int" && (type.base == "long" || type.base == "integer");
            const bool is_foreign =
                !type.base.empty() && !has_match(type.base, "^(int|long|integer)$");
            if (!only_qualifies && !is_foreign) type.base = base;
        }
    }
    if (extension == ".c" || extension == ".cpp") {
        const auto stars = static_cast<size_t>(std::ranges::count(text, '*'));
        if (type.base == "char" && stars > 0) type.base = "string";
        const bool is_pointer_itself =
            type.is_node() || (type.base == "string" && has_match(text, R"(\bchar\b)"));
        type.depth += stars - (stars > 0 && is_pointer_itself ? 1 : 0);
    }
    // A bare `list` says nothing of its depth.
    return type.base.empty() ? DeclaredType{} : type;
}

}  // namespace grader::importer
