#include "toolchain/whose_fault.hpp"

#include "runtimes/java/jvm_flags.hpp"
#include "submission/lexer.hpp"
#include "text/strings.hpp"
#include "toolchain/command_builder.hpp"
#include "toolchain/compiler.hpp"

namespace grader {
namespace {

bool uses_crate(Tokens tokens, std::string_view name) {
    bool is_used = false;
    for (size_t index = 0; index < tokens.size(); ++index) {
        if (has_code_at(tokens, index, {"mod", name})) return false;
        is_used = is_used || has_code_at(tokens, index, {name, ":", ":"}) ||
                  has_code_at(tokens, index, {"use", name}) ||
                  has_code_at(tokens, index, {"crate", name});
    }
    return is_used;
}

}  // namespace

void require_promised_crates(Language& language, const Source& source, const Target& target,
                             std::string_view errors) {
    const Syntax& syntax = syntax_of(source.path);
    if (!target.implicit_imports || syntax.family != Syntax::Family::rust) return;
    const std::vector<Token> tokens = tokens_of(source.text, syntax);
    // Those that LeetCode lists.
    for (const std::string name : {"rand", "regex", "itertools"}) {
        if (!contains(errors, "`" + name) || !uses_crate(tokens, name)) continue;
        Source trial{"trial.rs", "use " + name + " as _;\nfn main() {}\n"};
        trial.files[trial.path] = trial.bytes = trial.text;
        if (!language.compile(trial, {.flags = target.flags}).errors) continue;
        throw JudgeError("it uses the crate " + name +
                         ", which LeetCode provides and grader's rustc does not have");
    }
}

std::optional<std::string> why_names_clash(const Files& files) {
    for (const std::string& name : {std::string(temporary_folder), std::string(class_path_folder),
                                    fs::path(output_path).parent_path().string()}) {
        if (files.contains(name)) return "its file " + name + " has a name that grader needs";
    }
    for (const auto& file : files) {
        const auto inner = files.lower_bound(file.first + "/");
        if (inner != files.end() && inner->first.starts_with(file.first + "/"))
            return "its folder " + file.first + " has a name that is needed for a file";
    }
    return std::nullopt;
}

}  // namespace grader
