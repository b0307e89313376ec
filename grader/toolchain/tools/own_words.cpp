#include "toolchain/tools/own_words.hpp"

#include <algorithm>

#include "text/strings.hpp"
#include "toolchain/definitions/placeholders.hpp"

namespace grader {

UnfitCommand::UnfitCommand(const Words& command, const std::string& cause)
    : JudgeError("the command `" + join(command, " ") + "` " + cause) {}

Words own_words(const Words& command) {
    Words own;
    for (const std::string& word : command) {
        const bool is_output = mentions({word}, "out");
        if (!is_output && !names_source(word) && !mentions({word}, "main_stem") &&
            !mentions({word}, "flags")) {
            own.push_back(word);
            continue;
        }
        const bool is_joined = is_output && word.starts_with('-');
        const bool follows_option = !own.empty() && own.back().starts_with('-');
        if (own.empty() || contains(word, " ") ||
            (is_output ? !is_joined && !follows_option : !word.starts_with('{')))
            throw UnfitCommand(command, "gives " + word + " in a way that only it understands");
        if (is_output && !is_joined) own.pop_back();
    }
    if (!own.empty() && own.back() == "--") own.pop_back();
    return own;
}

CompileSteps split_steps(const std::vector<Words>& steps) {
    const auto takes_source = [](const Words& step) {
        return std::ranges::any_of(step, names_source);
    };
    auto last = std::find_if(steps.rbegin(), steps.rend(), [&](const Words& step) {
        return takes_source(step) && mentions(step, "out");
    });
    if (last == steps.rend()) last = std::find_if(steps.rbegin(), steps.rend(), takes_source);
    if (last == steps.rend()) return {{}, {steps}};
    return {*last, {{steps.begin(), last.base() - 1}, {last.base(), steps.end()}}};
}

}  // namespace grader
