#include "runtimes/javascript/test_builder.hpp"

#include <re2/re2.h>

#include "value/wire.hpp"

namespace grader {
namespace {

/// What Node, Jest or Babel would obey, or take in place of a package or of an expected value.
bool is_javascript_setting(const std::string& path) {
    static const RE2 settings(
        R"((^|/)(package\.json|(jest|babel)\.config\.\w+|\.babelrc(\.\w+)?|\.babelignore|)"
        R"(tsconfig\.json|\.browserslistrc|browserslist|[^/]*\.snap|(node_modules|__mocks__)/.*)$)");
    return RE2::PartialMatch(path, settings);
}

/// `require("./util")` tries util, then util.js and util.json, and only then util/index.js.
bool hides_provided_module(const fs::path& file, const Target& target) {
    const std::string extension = file.extension();
    const bool is_tried = extension == ".js" || extension == ".json";
    const auto is_provided = [&](const char* ending) {
        return target.provided.contains(file.string() + ending);
    };
    return is_provided(".js") || is_provided(".json") ||
           (is_tried && target.provided.contains(file.parent_path() / file.stem() / "index.js"));
}

}  // namespace

Compiled JavaScriptTestBuilder::build(const SourceSet& sources, const Target& target) {
    Compiled compiled{.files = sources.files};
    std::erase_if(compiled.files, [&](const auto& file) {
        return !target.provided.contains(file.first) &&
               (is_javascript_setting(file.first) || hides_provided_module(file.first, target));
    });
    // It names no type, so each file's syntax says whether it is an ES module.
    compiled.files.emplace("package.json", "{}");
    const Words provided(target.provided.begin(), target.provided.end());
    compiled.artifact = encode(Array{{to_array(target.tests)}, {to_array(provided)}});
    return compiled;
}

}  // namespace grader
