#include "model/expectation.hpp"

#include <fnmatch.h>

#include "text/strings.hpp"

namespace grader {
namespace {

bool matches_some_choice(const std::string& pattern, const std::string& path, size_t& tries_left) {
    if (tries_left == 0) return false;
    --tries_left;
    const size_t close = pattern.find('}');
    const size_t open = close == std::string::npos ? close : pattern.rfind('{', close);
    if (open == std::string::npos) {
        const std::string plain =
            replace_all(pattern.substr(0, pattern.find_last_not_of('/') + 1), "[", "\\[");
        return ::fnmatch(plain.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    }
    for (size_t start = open + 1; start <= close;) {
        const size_t stop = std::min(pattern.find(',', start), close);
        const std::string choice = pattern.substr(0, open)
                                       .append(trim(pattern.substr(start, stop - start)))
                                       .append(pattern.substr(close + 1));
        if (matches_some_choice(choice, path, tries_left)) return true;
        start = stop + 1;
    }
    return false;
}

}  // namespace

bool path_pattern_matches(const std::string& pattern, const std::string& path) {
    size_t tries_left = 4096;  // Each pair of braces multiplies the choices.
    return matches_some_choice(pattern, path, tries_left);
}

bool Expectation::covers(const std::string& case_name) const {
    return cases.empty() || path_pattern_matches(cases, case_name);
}

}  // namespace grader
