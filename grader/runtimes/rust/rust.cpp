#include "submission/lexer.hpp"
#include "text/strings.hpp"
#include "toolchain/commands/command_builder.hpp"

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

/// Builds by the commands, and blames no student for a crate that implicit_imports promises.
class RustBuilder final : public CommandBuilder {
public:
    using CommandBuilder::CommandBuilder;

    Compiled build(const SourceSet& sources, const Target& target) override {
        Compiled compiled = CommandBuilder::build(sources, target);
        if (!compiled.errors || !target.implicit_imports) return compiled;
        const std::vector<Token> tokens = tokens_of(sources.text(), syntax_of("trial.rs"));
        // Those that LeetCode lists.
        for (const std::string name : {"rand", "regex", "itertools"}) {
            if (!contains(*compiled.errors, "`" + name) || !uses_crate(tokens, name)) continue;
            const SourceSet trial{.files = {{"trial.rs", "use " + name + " as _;\nfn main() {}\n"}},
                                  .entry = "trial.rs"};
            if (!CommandBuilder::build(trial, {.flags = target.flags}).errors) continue;
            throw JudgeError("it uses the crate " + name +
                             ", which LeetCode provides and grader's rustc does not have");
        }
        return compiled;
    }
};

const Registered<BuilderKind> rust_builder({"rust", "files", make_part<RustBuilder>});

}  // namespace
}  // namespace grader
