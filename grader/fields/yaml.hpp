#pragma once

#include "fields/fields.hpp"
#include "os/file.hpp"

namespace grader {

/// What the text of an unquoted scalar is taken to be.
enum class YamlScalars { as_written, as_python_prints };

/// `text` is that of `file`. Throws InputError that shows the place of a syntax error, since any
/// further fault might only follow from it.
Fields read_yaml(const fs::path& file, const std::string& text, Faults& faults,
                 YamlScalars scalars = YamlScalars::as_written);

/// The same for a file that may be a list, which is then shown as a map that holds it at `key`.
Fields read_yaml_list(const fs::path& file, const std::string& text, const std::string& key,
                      Faults& faults);

}  // namespace grader
