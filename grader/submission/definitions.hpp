// What a source file defines, as its code says.
#pragma once

#include <string>

#include "submission/syntax.hpp"

namespace grader {

/// Whether a program can start from it: one of the `marks`, such as "fn main(", stands in its code
/// and is no call or prototype, or its language starts from bare statements.
bool defines_start(std::string_view bytes, const Syntax& syntax,
                   const std::vector<std::string>& marks);

/// Whether a script has code for when it is started, and not imported.
bool has_main_guard(std::string_view bytes, const Syntax& syntax);

/// Whether they differ only in letter case and underscores.
bool is_same_name(std::string_view left, std::string_view right);

/// Where a file defines the function that a suite calls. For languages with braces.
struct FunctionPlaces {
    /// A class named Solution has a method of that name, or may inherit one.
    bool is_in_solution = false;
    /// Another function of that name uses Solution, and so comes before its method.
    bool has_wrapper = false;
};

FunctionPlaces places_of_function(std::string_view text, const fs::path& file,
                                  const std::string& name);

/// Whether C or C++ code gives that class or struct a body.
bool defines_class(std::string_view text, const std::string& name);

}  // namespace grader
