#include "formats/settings_file.hpp"

#include "fields/yaml.hpp"
#include "os/error.hpp"
#include "text/encoding.hpp"

namespace grader {

Fields read_settings_file(const fs::path& file, const fs::path& root, const Constants& constants,
                          Faults& faults, YamlScalars scalars) {
    std::optional<std::string> text = "";
    try {
        if (std::error_code absent; fs::exists(fs::symlink_status(file, absent))) {
            require_usable(file, root);
            text = decode_unicode(read_input_file(file, mebibyte));
        }
    } catch (const InputError& error) {
        faults.add(error.what());
    }
    if (!text) faults.add(file.string() + ": it is not text, or is damaged UTF-16");
    return read_yaml(file, with_constants(text.value_or(""), constants), faults, scalars);
}

}  // namespace grader
