// What takes a pass over a whole file to find out. It is remembered while the file is unchanged:
// cases are often links to one file, and a run asks for each more than once.
#pragma once

#include "model/program_case.hpp"
#include "text/line_ends.hpp"

namespace grader {

PlainLineEnds line_ends_of(const fs::path& file);

std::string digest_of_content(const FileContent& content);

/// Keeps short texts from one run to the next.
struct FactStore {
    std::function<std::optional<std::string>(const std::string& key)> find;
    std::function<void(const std::string& key, const std::string& facts)> keep;
};

/// Takes the facts of a file from `store`, or else finds them out and keeps them there.
void learn_facts(const FileContent& content, const FactStore& store);

}  // namespace grader
