#pragma once

#include <map>
#include <optional>
#include <set>

#include "submission/file_types.hpp"

namespace grader {

/// Contents, by the path within a folder.
using Files = std::map<std::string, std::string>;

/// The files of one program, and the one that starts: a submission, an example or a checker.
/// start.hpp chooses its language and its entry, and reading.hpp makes it ready for a compiler.
struct SourceSet {
    /// The file or folder that it was read from.
    fs::path path = {};
    /// Every file, as tools and the running program should find it on the disk.
    Files files = {};
    /// The file to start from, where that is known.
    std::string entry = {};
    bool is_folder = false;
    /// Once it is decoded: the files that are source text, the entry too.
    std::set<std::string> code = {};
    /// The UTF-8 form of any of those that must stay as they were saved.
    Files recoded = {};
    /// Names a file whose bytes were not all in its encoding. Empty if there is none.
    std::string encoding_remark = {};
    /// Names a file beside it that it imports, and that was not taken. Empty if there is none.
    std::string missed_neighbour = {};

    /// Makes UTF-8 of its source text. `stated_encoding` is for files that are in no form of
    /// Unicode.
    void decode(const FileType& type, const std::optional<std::string>& stated_encoding = {});

    /// A file of code as UTF-8.
    const std::string& text_of(const std::string& file) const;
    const std::string& text() const { return text_of(entry); }

    /// Of the entry, as messages show it.
    std::string file_name() const { return fs::path(entry).filename(); }

    /// The files of code other than the entry.
    std::vector<std::string> companions() const;

    /// What a compiler may be given with the entry, in the order to try: nothing, the sources
    /// beside it, those below its folder too, and all. So a program of several files is built
    /// whole, and a student's other programs do no harm to one that stands alone. No list is given
    /// twice.
    std::vector<std::vector<std::string>> widenings() const;

    /// The widest of those, with the nearest sources first.
    std::vector<std::string> other_sources() const;

    bool operator==(const SourceSet& other) const {
        return files == other.files && entry == other.entry;
    }
};

/// Of its entry's name and all its files.
std::string digest_of(const SourceSet& sources);

}  // namespace grader
