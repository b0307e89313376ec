#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/types.hpp"
#include "os/error.hpp"
#include "submission/definitions.hpp"

namespace grader::importer {

struct DeclaredParameter {
    std::string name;
    DeclaredType type;
};

/// A function in a suite's terms, whatever its language's conventions are.
struct Declaration {
    std::string owner;
    /// A constructor has its owner's name.
    std::string name;
    std::vector<DeclaredParameter> parameters;
    DeclaredType returns;
    /// Whether it is private, or the file itself calls it.
    bool is_helper = false;
    /// How many of the last parameters have defaults.
    size_t default_count = 0;
};

/// A source that lacks what the examples call. Another may have it.
class NotDeclared : public InputError {
public:
    using InputError::InputError;
};

/// A template or solution.
struct SignatureSource {
    /// What messages call it.
    std::string label;
    std::string extension;
    std::string text;
};

/// The languages that can be read, by extension. Those whose types say most come first.
const std::vector<std::string>& signature_extensions();

/// The one of those that an extension or a Markdown fence's language stands for.
std::optional<std::string> signature_extension(std::string_view language);

std::vector<Declaration> read_declarations(const SignatureSource& source);

/// Solutions add parameters with defaults to the site's. This drops those past the first `count`.
void drop_defaults(Declaration& function, size_t count);

/// "two_sum" and "Two Sum" give "twoSum".
std::string camel_case(std::string_view words);

}  // namespace grader::importer
