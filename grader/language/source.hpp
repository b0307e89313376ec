#pragma once

#include <map>
#include <optional>
#include <string>

#include "value/value.hpp"

namespace grader {

struct Source {
    /// As messages show it.
    std::string file_name;
    std::string bytes;
    /// Within the student's folder: where it lies, and the other files that it may include or
    /// import, as UTF-8.
    std::string path = {};
    std::map<std::string, std::string> companions = {};
    /// The companions are all part of the program, whether or not it names them.
    bool is_whole_folder = false;
    /// What it may open as it runs: every file of a program that has several, as it is.
    std::map<std::string, std::string> own_files = {};
};

/// What the runner loads, or else why there is nothing.
struct Compiled {
    std::string artifact = {};
    std::optional<std::string> errors = {};
    /// For a runtime that loads them from a folder, by their paths in it.
    std::map<std::string, std::string> files = {};
};

/// UTF-8, whatever it was saved in. Gives nothing for damaged UTF-16.
std::optional<std::string> source_text(const Source& source);

/// Its own path, and then the path and the text of each companion.
Array companions_value(const Source& source);

Compiled undecodable(const Source& source);

}  // namespace grader
