// How a download names the files and folders at its top.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace grader {

enum class DownloadLayout { folders, canvas, moodle };

const std::vector<std::string>& layout_names();

/// Whose a file or folder is.
struct Ownership {
    std::string student;
    /// The platform's number for them, or for their team. Empty where the name has none.
    std::string id = {};
    /// What the student called the file. Empty for a folder that holds their files.
    std::string file_name = {};
    /// Later uploads have larger ones.
    unsigned long long serial = 0;
    bool is_late = false;
};

/// Nothing if `layout` gives no such name. Canvas's are read together, by `canvas_owners`.
std::optional<Ownership> ownership_in(DownloadLayout layout, const std::string& name,
                                      bool is_folder);

/// The platform whose names at least half of these are, or else `folders`.
DownloadLayout likeliest_layout(const std::vector<std::string>& names);

}  // namespace grader
