#include "submission/syntax.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace grader {

const Syntax& syntax_of(const fs::path& file) {
    static const Syntax unknown{.quotes = {double_quotes}};
    const std::string extension = lowercase_extension(file);
    for (const Syntax& syntax : Registered<Syntax>::all()) {
        if (std::ranges::count(syntax.extensions, extension) > 0) return syntax;
    }
    return unknown;
}

bool is_compiled_alone(const fs::path& file) {
    const Syntax& syntax = syntax_of(file);
    return !syntax.family.empty() &&
           std::ranges::count(syntax.layout.header_extensions, lowercase_extension(file)) == 0;
}

bool is_manifest(const fs::path& file) {
    const std::string name = in_lowercase(file.filename());
    const std::string extension = lowercase_extension(file);
    return std::ranges::any_of(Registered<Syntax>::all(), [&](const Syntax& syntax) {
        return std::ranges::any_of(syntax.layout.manifests, [&](std::string_view manifest) {
            return manifest == name || manifest == extension;
        });
    });
}

bool is_package(const std::function<bool(std::string_view)>& holds) {
    return std::ranges::any_of(Registered<Syntax>::all(), [&](const Syntax& syntax) {
        return !syntax.layout.package_marker.empty() && holds(syntax.layout.package_marker);
    });
}

}  // namespace grader
