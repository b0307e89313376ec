#include "toolchain/set_up/build_trial.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "submission/syntax.hpp"
#include "text/strings.hpp"
#include "toolchain/compiling/sanitizers.hpp"
#include "toolchain/set_up/build_text.hpp"
#include "toolchain/set_up/stand_ins.hpp"

namespace grader {
namespace {

/// Provided C is replaced too, since without a student's header it would not reach the linker.
SourceSet trial_source(const LanguageSpec& spec, const ProjectRules& rules) {
    SourceSet source{.files = rules.provided};
    for (auto& [path, text] : source.files) {
        if (syntax_of(path).family == "c") text = stand_in_for(path);
    }
    add_stand_ins(source.files, build_text_of(rules), spec.files);
    return source;
}

std::optional<MissingPart> missing_library(const std::string& errors, const std::string& text) {
    static const RE2 complaint(R"((?:cannot find|unable to find library) (-l[\w.+-]+))");
    // A student may hand in a library for such a folder.
    static const RE2 own_folder(R"((?:^|[\s=])-L\s*[^/\s])");
    std::string flag;
    if (!RE2::PartialMatch(errors, complaint, &flag) || RE2::PartialMatch(text, own_folder))
        return std::nullopt;
    return MissingPart{flag, "the suite's build links with " + flag +
                                 ", and that library is not installed; install it, or provide it"};
}

std::optional<MissingPart> missing_program(const std::string& errors, const std::string& text,
                                           const Files& files) {
    static const RE2 complaint(
        R"((?m)^(?:g?make(?:\[\d+\])?: (\S+): (?:No such file or directory|Command not found))"
        R"(|\S+: (?:line )?\d+: (\S+): (?:command )?not found)$)");
    std::string by_make;
    std::string by_shell;
    // A script may look for a tool and do without, so the complaint must be its last word.
    const std::vector<std::string_view> lines = split_lines(errors);
    const auto last = std::ranges::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
        return !contains(line, ": *** ") && !contains(line, ": Leaving directory");
    });
    if (last == lines.rend() ||
        !RE2::PartialMatch(std::string(*last), complaint, &by_make, &by_shell))
        return std::nullopt;
    const std::string name = by_make + by_shell;
    const bool may_be_students = (contains(name, "/") && !name.starts_with('/')) ||
                                 files.contains(name) || contains(text, "PATH") ||
                                 std::ranges::count(words_in(text), name) == 0;
    if (may_be_students) return std::nullopt;
    return MissingPart{name, "the suite's build needs the program " + name +
                                 ", which is not installed in a folder of the system's tools"};
}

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

void require_usable_sanitizers(Toolchain& project, const ProjectRules& rules) {
    const std::string text = build_text_of(rules);
    const bool asks_for_leaks = asks_for_sanitizer(text, "leak");
    if (rules.build.empty() || (!asks_for_leaks && !asks_for_sanitizer(text, "address"))) return;
    // The flag may belong to a target that is not built.
    const Compiled built = project.build(trial_source(project.spec(), rules), {});
    bool checks_leaks = built.errors && asks_for_sanitizer(join(rules.build, " "), "leak");
    bool is_static = false;
    for (const auto& [path, bytes] : built.files) {
        if (rules.provided.contains(path) || path.ends_with(".o") || !bytes.starts_with("\177ELF"))
            continue;
        const bool has_leak_checker =
            contains(bytes, "__asan_init") || contains(bytes, "__lsan_init");
        checks_leaks = checks_leaks || (asks_for_leaks && has_leak_checker);
        is_static = is_static || (has_leak_checker && contains(bytes, "LeakSanitizer"));
    }
    if (checks_leaks)
        throw JudgeError(std::string("-fsanitize=leak in the suite's build ") + leak_refusal);
    if (is_static)
        throw JudgeError(
            "the suite's build links AddressSanitizer statically, so that its search for leaks, "
            "which the sandbox forbids, cannot be turned off; build with GCC, and without "
            "-static-libasan");
}

std::optional<MissingPart> find_missing_part(Toolchain& project, const ProjectRules& rules) {
    if (rules.build.empty()) return std::nullopt;
    const std::string text = build_text_of(rules);
    SourceSet source = trial_source(project.spec(), rules);
    const std::string errors = project.build(source, {}).errors.value_or("");
    if (auto library = missing_library(errors, text)) return library;
    if (!missing_program(errors, text, source.files)) return std::nullopt;
    // A build gets the tools of the languages among its files, and those are a student's choice.
    for (const LanguageSpec& language : project.resources().languages->supported()) {
        for (const std::string& extension : language.files.extensions)
            source.files["grader-stand-ins/empty" + extension];
    }
    return missing_program(project.build(source, {}).errors.value_or(""), text, source.files);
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
