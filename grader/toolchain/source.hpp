#pragma once

#include "submission/program_files.hpp"
#include "toolchain/spec.hpp"
#include "value/value.hpp"

namespace grader {

/// A submission's files, ready for a compiler.
struct Source {
    /// Of the entry, within the submission.
    std::string path;
    /// The entry as UTF-8, and as it was saved.
    std::string text = {};
    std::string bytes = {};
    /// The other files of code, as UTF-8.
    Files companions = {};
    /// Every file, the entry too, as tools and the running solution should find it on the disk.
    Files files = {};
    /// Names a file whose bytes were not all in its encoding. Empty if there is none.
    std::string encoding_remark = {};
    /// It is compiled to see that the compiler works now.
    bool bypasses_cache = false;

    /// As messages show it.
    std::string file_name() const { return fs::path(path).filename(); }
};

/// What the runner loads, or else why there is nothing.
struct Compiled {
    std::string artifact = {};
    std::optional<std::string> errors = {};
    /// To lie in a folder as it runs, among the submission's own.
    Files files = {};
};

/// Only source text is recoded.
Source decode_files(ProgramFiles program, const LanguageSpec& spec,
                    const std::optional<std::string>& stated_encoding);

/// Its own path, and then the path and the text of each companion.
Array companions_value(const Source& source);

/// One string that holds them all, and back.
std::string pack_files(const Files& files);
Files unpack_files(std::string_view packed);

/// Each may be executed.
void write_files(const fs::path& folder, const Files& files);

}  // namespace grader
