#pragma once

#include <optional>
#include <string>
#include <vector>

namespace grader {

/// The flags of ICPC's default output validator.
struct TokenRules {
    bool is_case_sensitive = false;
    bool is_space_sensitive = false;
    std::optional<double> absolute_tolerance = {};
    std::optional<double> relative_tolerance = {};
};

/// Throws InputError that names the first flag which is wrong.
TokenRules parse_token_rules(const std::vector<std::string>& flags);

}  // namespace grader
