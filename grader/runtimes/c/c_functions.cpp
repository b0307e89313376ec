#include "runtimes/c/c_functions.hpp"

#include <re2/re2.h>

#include "text/strings.hpp"

namespace grader {
namespace {

std::vector<std::string> split_at_commas(std::string_view list) {
    std::vector<std::string> parts;
    for (; !trim(list).empty(); list.remove_prefix(std::min(list.find(','), list.size() - 1) + 1)) {
        parts.emplace_back(trim(list.substr(0, list.find(','))));
    }
    return parts;
}

/// With @ for its name, and an array as the pointer that it really is.
std::string as_parameter(std::string declaration) {
    static const RE2 name(R"(^(?:register )?([^\[]*?)\w+(\)?(?:\[.*)?)$)");
    static const RE2 rows(R"(@\[[^\]]*\]\[)");
    static const RE2 array(R"(@\[[^\]]*\])");
    static const RE2 variable_width(R"(\[[^\]]*[A-Za-z_][^\]]*\])");
    RE2::Replace(&declaration, name, R"(\1@\2)");
    RE2::Replace(&declaration, rows, "(*@)[");
    RE2::Replace(&declaration, array, "*@");
    RE2::GlobalReplace(&declaration, variable_width, "[]");
    return declaration;
}

}  // namespace

std::vector<CFunction> parse_aux_info(const std::string& listing, const std::string& file) {
    // A line: /* a.c:6:NF */ extern int f (int *items, size_t count); /* (items, count) ... */
    std::vector<CFunction> functions;
    for (std::string_view line : split_lines(listing)) {
        const size_t start = line.find("F */ ");
        const size_t end = line.find("); /* (");
        if (!line.starts_with("/* " + file + ":") || start == std::string::npos ||
            end == std::string::npos)
            continue;
        const std::string_view names = line.substr(end + 7, line.find(')', end + 7) - end - 7);
        const size_t after_linkage = line.find(' ', start + 5) + 1;
        const std::string_view prototype = line.substr(after_linkage, end - after_linkage);
        const size_t open = prototype.find(" (");
        if (open == std::string::npos) continue;
        const size_t name = prototype.substr(0, open).find_last_of(" *") + 1;
        CFunction function{std::string(prototype.substr(name, open - name)),
                           replace_all(prototype, " (", "(") + ")",
                           split_at_commas(prototype.substr(open + 2))};
        const std::vector<std::string> parameter_names = split_at_commas(names);
        function.parameters.resize(parameter_names.size());
        for (size_t index = 0; index < parameter_names.size(); ++index) {
            std::string& declaration = function.parameters[index];
            const size_t at = declaration.rfind(parameter_names[index]);
            if (at != std::string::npos)
                declaration.replace(at, parameter_names[index].size(), "@");
            declaration = replace_all(declaration, "register ", "");
        }
        functions.push_back(std::move(function));
    }
    return functions;
}

std::vector<CFunction> parse_printed_code(const std::string& listing, const std::string& text) {
    // A line: static int *f(int items[], size_t count) __attribute__((cold)) {
    static const RE2 decoration(R"(^(?:static |extern |inline )+| ?__attribute__\(\(.*?\)\)+)");
    static const RE2 definition(R"((\S[^(]*?(\w+)\((.*)\)) \{)");
    // The shim frees `bool` from its macro.
    static const RE2 boolean(R"(\bbool\b)");
    std::vector<CFunction> functions;
    for (const std::string_view printed : split_lines(listing)) {
        if (printed.starts_with(' ') || !printed.ends_with(") {")) continue;
        std::string line(printed);
        RE2::GlobalReplace(&line, decoration, "");
        RE2::GlobalReplace(&line, boolean, "_Bool");
        CFunction function;
        std::string parameters;
        if (!RE2::FullMatch(std::string(trim(line)), definition, &function.prototype,
                            &function.name, &parameters) ||
            (function.name.starts_with("__") && !contains(text, function.name)))
            continue;
        for (const std::string& declaration :
             split_at_commas(parameters == "void" ? "" : parameters))
            function.parameters.push_back(as_parameter(declaration));
        functions.push_back(std::move(function));
    }
    return functions;
}

}  // namespace grader
