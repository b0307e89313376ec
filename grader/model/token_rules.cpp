#include "model/token_rules.hpp"

#include <algorithm>

#include "os/error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader {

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
