#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::importer {

/// A function that is not inside another, as its source spells it.
struct FunctionHeader {
    /// Its class, or empty.
    std::string owner;
    std::string name;
    std::string parameters;
    std::string returns;
    /// Its JSDoc or docstring.
    std::string documentation;
    /// Whether it is private, or the file calls it from outside itself.
    bool is_helper = false;
};

/// `extension` is the language's usual one, such as ".cpp".
std::vector<FunctionHeader> outline_source(const std::string& source, std::string_view extension);

}  // namespace grader::importer
