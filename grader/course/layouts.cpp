#include "course/layouts.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "course/canvas_names.hpp"
#include "submission/archive.hpp"

namespace grader {
namespace {

std::optional<Ownership> moodle_ownership(const std::string& name, bool is_folder) {
    // A team assignment's default group has no number. File names need not be UTF-8.
    static const RE2 part(R"((.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*))", RE2::Latin1);
    Ownership own;
    if (!RE2::FullMatch(name, part, &own.student, &own.id, &own.file_name)) return std::nullopt;
    if (own.student.empty()) own.student = own.id;
    if (own.student.empty()) return std::nullopt;
    if (is_folder) own.file_name.clear();
    return is_folder || !own.file_name.empty() ? std::optional(own) : std::nullopt;
}

}  // namespace

const std::vector<std::string>& layout_names() {
    static const std::vector<std::string> names{"folders", "canvas", "moodle"};
    return names;
}

std::optional<Ownership> ownership_in(DownloadLayout layout, const std::string& name,
                                      bool is_folder) {
    if (layout == DownloadLayout::moodle) return moodle_ownership(name, is_folder);
    if (layout == DownloadLayout::canvas) return std::nullopt;
    if (is_folder) return Ownership{name};
    return is_archive(name) ? std::optional(Ownership{archive_stem(name), "", name}) : std::nullopt;
}

DownloadLayout likeliest_layout(const std::vector<std::string>& names) {
    const auto fit_most = [&](const auto& fits) {
        return !names.empty() && 2 * std::ranges::count_if(names, fits) >= std::ssize(names);
    };
    if (fit_most([](const std::string& name) { return moodle_ownership(name, true).has_value(); }))
        return DownloadLayout::moodle;
    // A folder named by a date has as many numbers, and no extension.
    const auto is_canvas_file = [](const std::string& name) {
        const std::vector<Ownership> readings = canvas_readings(name);
        const std::string file = readings.empty() ? "" : readings[0].file_name;
        return fs::path(file).has_extension() || file == "Makefile";
    };
    return fit_most(is_canvas_file) ? DownloadLayout::canvas : DownloadLayout::folders;
}

}  // namespace grader
