#pragma once

#include "cli/arguments.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// Which languages a command knows.
class LanguageOptions {
public:
    /// `--languages`.
    void declare_files(Arguments& arguments);

    /// `--language`.
    void declare_choices(Arguments& arguments);

    /// The built-in ones, the user's own file, and the files that were named. Throws InputError.
    const LanguageTable& table() const;

    /// For a command line that judges the solution of that language again.
    std::string as_words(const std::string& language) const;

private:
    std::vector<std::string> files_;
    std::vector<std::string> choices_;
    mutable std::shared_ptr<LanguageTable> table_;
};

const LanguageTable& built_in_languages();

}  // namespace grader
