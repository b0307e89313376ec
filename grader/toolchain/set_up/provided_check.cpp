#include "toolchain/set_up/provided_check.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "text/strings.hpp"
#include "toolchain/set_up/build_text.hpp"
#include "toolchain/set_up/stand_ins.hpp"

namespace grader {
namespace {

/// What a compiler says of `path` among the provided files, with none of a student's.
std::string errors_alone(const std::string& path, Toolchain& toolchain, const ProjectRules& rules,
                         const Target& target) {
    const LanguageSpec& spec = toolchain.spec();
    SourceSet program{.files = rules.provided, .entry = path};
    add_stand_ins(program.files, rules.build.empty() ? "" : build_text_of(rules), spec.files);
    // An empty header would hide the macros and types that a student's has.
    std::erase_if(program.files, [&](const auto& file) {
        return !rules.provided.contains(file.first) && !spec.files.is_source(file.first);
    });
    program.decode(spec.files);
    return toolchain.build(program, {.flags = target.flags, .limits = target.limits})
        .errors.value_or("");
}

}  // namespace

std::string provided_driver(const ProjectRules& rules, const FileType& type) {
    if (!rules.run.empty()) {
        const auto word = std::ranges::find_if(
            rules.run, [&](const std::string& one) { return type.is_source(one); });
        const std::string path = word == rules.run.end() ? "" : fs::path(*word).lexically_normal();
        return rules.provided.contains(path) ? path : "";
    }
    if (!rules.decides_entry(type)) return {};
    SourceSet program{.files = {{"grader-stand-in", ""}}, .entry = "grader-stand-in"};
    try {
        apply_project_rules(program, rules, type);
    } catch (const InputError&) {
        return {};  // The student's own file starts.
    }
    return rules.provided.contains(program.entry) ? program.entry : "";
}

std::optional<std::string> why_unparsable(const std::string& path, Toolchain& toolchain,
                                          const ProjectRules& rules, const Target& target) {
    const auto find_syntax_error = [&](const char* pattern) -> std::optional<std::string> {
        static const RE2 first_error(R"(([^\s:/]+):(\d+)(?::\d+)?: (?:fatal )?error: (.*))");
        std::string file;
        std::string line;
        std::string complaint;
        if (!RE2::PartialMatch(errors_alone(path, toolchain, rules, target), first_error, &file,
                               &line, &complaint) ||
            !RE2::PartialMatch(complaint, pattern) ||
            std::ranges::none_of(rules.provided, [&](const auto& given) {
                return fs::path(given.first).filename() == file;
            }))
            return std::nullopt;
        // Not in the compiler's words, which may quote a hidden case.
        return fmt::format("the suite's provided file {} has a syntax error at line {}", file,
                           line);
    };
    return toolchain.builder().why_unparsable({path, rules.provided.at(path), find_syntax_error});
}

}  // namespace grader
