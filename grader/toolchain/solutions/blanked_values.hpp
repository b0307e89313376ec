#pragma once

#include <map>
#include <string>

#include "submission/lexer.hpp"

namespace grader {

/// Rewrites code with no comments, and with stand-ins for its strings, characters and numbers. It
/// keeps each line in its place, and mostly compiles as before: 0, 1 and the names of imports stay,
/// and values that differ still do.
class ValueBlanker {
public:
    std::string blank(std::string_view text, const Syntax& syntax);

private:
    std::map<std::string, size_t, std::less<>> indexes_;

    size_t index_of(std::string_view value);
    std::string number_for(std::string_view word);
    std::string string_for(std::string_view text, bool is_character);
};

}  // namespace grader
