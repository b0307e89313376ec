#include "toolchain/provided_check.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "submission/lexer.hpp"
#include "text/strings.hpp"
#include "toolchain/build_text.hpp"
#include "toolchain/project_language.hpp"
#include "toolchain/run_trial.hpp"
#include "toolchain/stand_ins.hpp"

namespace grader {
namespace {

/// Only where the preprocessor has no say in it.
bool has_unpaired_bracket(const std::string& path, std::string_view text) {
    const std::vector<Token> tokens = tokens_of(text, syntax_of(path));
    int64_t open = 0;
    bool is_directive = false;
    int64_t open_before_line = 0;
    for (size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.starts_line) {
            if (is_directive && open != open_before_line) return false;
            is_directive = token.is("#");
            open_before_line = open;
        }
        for (const std::string_view directive : {"if", "ifdef", "elif", "else"}) {
            if (has_code_at(tokens, index, {"#", directive})) return false;
        }
        if (token.is("(") || token.is("{")) ++open;
        if (token.is(")") || token.is("}")) --open;
    }
    return (is_directive ? open_before_line : open) != 0;
}

/// What a compiler says of `path` among the provided files, with none of a student's.
std::string errors_alone(const std::string& path, Language& language, const LanguageSpec& spec,
                         const ProjectRules& rules, const Target& target) {
    ProgramFiles program{.files = rules.provided, .entry = path};
    add_stand_ins(program.files, rules.build.empty() ? "" : build_text_of(rules), spec.files);
    // An empty header would hide the macros and types that a student's has.
    std::erase_if(program.files, [&](const auto& file) {
        return !rules.provided.contains(file.first) && !spec.files.is_source(file.first);
    });
    const Source source = decode_files(std::move(program), spec, {});
    return language.compile(source, {.flags = target.flags, .limits = target.limits})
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
    ProgramFiles program{.files = {{"grader-stand-in", ""}}, .entry = "grader-stand-in"};
    try {
        apply_project_rules(program, rules, type);
    } catch (const InputError&) {
        return {};  // The student's own file starts.
    }
    return rules.provided.contains(program.entry) ? program.entry : "";
}

void require_sound_python(Language& language, const LanguageSpec& spec, const ProjectRules& rules,
                          const Resources& resources) {
    if (spec.files.extensions.empty() ||
        syntax_of("a" + spec.files.extensions[0]).family != Syntax::Family::python)
        return;
    Words arguments{provided_driver(rules, spec.files)};
    const Words& run = rules.run;
    if (run.size() > 2 && run[1] == "-m") arguments = {"-m", run[2]};
    // A build may make or change any file.
    if (arguments[0].empty() || !rules.build.empty() ||
        (!run.empty() && !fs::path(run[0]).filename().string().starts_with("py")))
        return;
    const std::string script = "grader-check.py";
    ProgramFiles program{.files = rules.provided, .entry = script};
    program.files[script] = read_own_file(resources.runtime_folder / "python/check_provided.py");
    const Source source = decode_files(std::move(program), spec, {});
    const auto by_command =
        run.empty() ? nullptr : make_project_language(spec, {.run = {run[0], script}}, resources);
    const Outcome outcome =
        try_program(by_command ? *by_command : language, source, arguments, resources);
    constexpr int found_fault = 3;
    if (outcome.ending.kind == Ending::Kind::exited && outcome.ending.code == found_fault)
        throw JudgeError(std::string(trim(outcome.out.text)));
}

std::optional<std::string> why_unparsable(const std::string& path, Language& language,
                                          const LanguageSpec& spec, const ProjectRules& rules,
                                          const Target& target) {
    const std::string& text = rules.provided.at(path);
    const bool is_c = syntax_of(path).family == Syntax::Family::c;
    if (is_c && (spec.files.is_source(path) || path.ends_with(".h") || path.ends_with(".hpp")) &&
        has_unpaired_bracket(path, text))
        return "the suite's provided file " + path + " cannot be parsed: its brackets do not pair";
    // Other C may be meant to follow a student's declarations.
    if (!spec.files.is_source(path) ||
        (is_c ? !spec.files.has_entry_mark(text) : !path.ends_with(".java")))
        return std::nullopt;
    static const RE2 first_error(R"(([^\s:/]+):(\d+)(?::\d+)?: (?:fatal )?error: (.*))");
    static const RE2 of_syntax(
        R"(^expected |^missing terminating|^stray |expected$|^illegal (?:start|character))"
        R"(|^reached end of file|^unclosed |^not a statement)");
    std::string file;
    std::string line;
    std::string complaint;
    if (!RE2::PartialMatch(errors_alone(path, language, spec, rules, target), first_error, &file,
                           &line, &complaint) ||
        !RE2::PartialMatch(complaint, of_syntax) ||
        std::ranges::none_of(rules.provided, [&](const auto& given) {
            return fs::path(given.first).filename() == file;
        }))
        return std::nullopt;
    // Not in the compiler's words, which may quote a hidden case.
    return fmt::format("the suite's provided file {} has a syntax error at line {}", file, line);
}

}  // namespace grader
