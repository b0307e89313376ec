#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "os/byte_source.hpp"
#include "os/file.hpp"

namespace grader {

/// `dmoj` is one of DMOJ's built-in checkers, which the flags name.
enum class TextComparison { tokens, lines, exact, contains, regex, dmoj };

/// Of those that a suite may name, in their order.
const std::vector<std::string>& text_comparison_names();
TextComparison text_comparison_named(const std::string& name);
std::string name_of(TextComparison comparison);
/// Why `pattern` is no regular expression, if it is none.
std::optional<std::string> regex_fault(const std::string& pattern);

/// The text itself, or the file that holds it.
using FileContent = std::variant<std::string, fs::path>;
/// By the path within a program's working folder.
using CaseFiles = std::map<std::string, FileContent>;

/// It may borrow from `content`.
ByteSource bytes_of(const FileContent& content);

/// How one case of a whole program is run and checked.
struct CaseTerms {
    /// For the comparison, or for the checker.
    std::vector<std::string> flags = {};
    /// The program's command line.
    std::vector<std::string> arguments = {};
    /// Of a score that the checker gives to an accepted output.
    bool takes_score = false;
    bool needs_score = false;
    std::optional<double> max_score = {};
    TextComparison comparison = TextComparison::tokens;
    /// Put in the program's working folder before it starts.
    CaseFiles files = {};
    /// Must be there once it has ended.
    CaseFiles expected_files = {};
    int expected_exit = 0;
    std::optional<std::string> expected_errors = {};
    bool checks_output = true;
    /// The static validator judges it, with the flags, and the program does not run.
    bool is_static = false;

    bool operator==(const CaseTerms&) const = default;
};

/// Of what the first release's cases could not say. Empty if that is nothing.
std::string digest_of_further_terms(const CaseTerms& terms);

}  // namespace grader
