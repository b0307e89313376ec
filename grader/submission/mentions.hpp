// Which of a program's files use which, as its code says. Comments and other strings say nothing.
#pragma once

#include <set>

#include "submission/syntax.hpp"

namespace grader {

class Mentions {
public:
    /// `user` is the path of the file within its program, and `bytes` is what it holds.
    Mentions(const fs::path& user, std::string_view bytes);

    /// Whether it includes or imports that file. A folder above the named ones makes no difference.
    bool imports(const fs::path& file) const;

    /// Whether it has that file built into the program.
    bool embeds(const fs::path& file) const;

    /// Whether one of its strings ends in the name of that file, which it may then open.
    bool quotes(const fs::path& file) const;

    /// Where it looks for what it imports, from the top of its program. A module has no extension.
    const std::set<std::string>& paths() const { return paths_; }

    /// The ways in which such a path may stand for `file`, from the same folder.
    std::vector<fs::path> spellings_of(const fs::path& file) const;

private:
    const Syntax& syntax_;
    std::vector<std::string> embedded_;
    std::set<std::string> paths_;
    std::set<std::string> quoted_names_;
};

}  // namespace grader
