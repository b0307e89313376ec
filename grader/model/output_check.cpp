#include "model/output_check.hpp"

#include <algorithm>

#include "os/error.hpp"
#include "os/lists.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

const std::vector<OutputCheck>& named_comparisons() {
    constexpr std::string_view tolerance =
        R"(the comparison "tokens" with the flags float_tolerance 1e-9)";
    static const std::vector<OutputCheck> comparisons{{},
                                                      {SameLines(), {}, "lines", tolerance},
                                                      {SameBytes(), {}, "exact", tolerance},
                                                      {ContainsLines(), {}, "contains"},
                                                      {MatchesPattern(), {}, "regex"}};
    return comparisons;
}

}  // namespace

std::vector<std::string> comparison_names() {
    return transformed(named_comparisons(), &OutputCheck::name);
}

OutputCheck comparison_named(const std::string& name, std::vector<std::string> flags) {
    if (name == "tokens") return {parse_token_rules(flags), std::move(flags)};
    return *std::ranges::find(named_comparisons(), name, &OutputCheck::name);
}

TokenRules parse_token_rules(const std::vector<std::string>& flags) {
    static const std::vector<std::string> known{"case_sensitive", "space_change_sensitive",
                                                "float_tolerance", "float_absolute_tolerance",
                                                "float_relative_tolerance"};
    TokenRules rules;
    for (auto next = flags.begin(); next != flags.end();) {
        const std::string& flag = *next++;
        if (std::find(known.begin(), known.end(), flag) == known.end()) {
            const auto nearest = nearest_word(flag, known);
            throw InputError("unknown flag \"" + flag + "\"; " +
                             (nearest ? "did you mean " + *nearest + "?"
                                      : "the flags are " + join(known, ", ")));
        }
        rules.is_case_sensitive = rules.is_case_sensitive || flag == "case_sensitive";
        rules.is_space_sensitive = rules.is_space_sensitive || flag == "space_change_sensitive";
        if (!flag.starts_with("float_")) continue;
        const auto tolerance = next == flags.end() ? std::nullopt : parse_decimal(*next++);
        if (!tolerance || *tolerance < 0)
            throw InputError(flag + " must be followed by a number that is not negative");
        if (flag != "float_relative_tolerance") rules.absolute_tolerance = tolerance;
        if (flag != "float_absolute_tolerance") rules.relative_tolerance = tolerance;
    }
    return rules;
}

}  // namespace grader
