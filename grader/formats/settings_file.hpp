#pragma once

#include "fields/yaml.hpp"
#include "submission/program_files.hpp"

namespace grader {

/// A problem's YAML file, with its constants put in. One that does not exist is an empty map.
/// Throws InputError for a syntax error.
Fields read_settings_file(const fs::path& file, const fs::path& root, const Constants& constants,
                          Faults& faults, YamlScalars scalars = YamlScalars::as_written);

}  // namespace grader
