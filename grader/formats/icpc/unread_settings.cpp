#include "formats/icpc/unread_settings.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "formats/data_files.hpp"
#include "formats/format.hpp"
#include "os/error.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// The first in order, at any depth. Cases are not read through links to folders either.
template <class Test>
std::optional<fs::path> find_below(const fs::path& folder, const Test& is_wanted) {
    std::optional<fs::path> first;
    std::error_code unreadable;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied, unreadable),
         end;
         entry != end; entry.increment(unreadable)) {
        const fs::path& path = entry->path();
        if (is_clutter(path)) {
            entry.disable_recursion_pending();
        } else if (is_wanted(in_lowercase(path.filename()), path) && (!first || path < *first)) {
            first = path;
        }
    }
    return first;
}

std::string why_unread(const fs::path& file, const fs::path& folder) {
    const std::string name = in_lowercase(file.filename());
    if (name == "info.toml") return "Library Checker problems are not supported";
    const std::string proper = name == "problem.yml" ? "problem.yaml" : name;
    if (file.filename() != proper) return "a package's settings must be named " + proper;
    return fmt::format("{} holds a package, and is none itself; give {} as the suite",
                       folder.string(), file.parent_path().string());
}

}  // namespace

void refuse_unread_settings(const fs::path& folder) {
    const auto settings = find_below(folder, [](const std::string& name, const fs::path&) {
        return is_settings_file(name) || name == "problem.yml" || name == "info.toml";
    });
    if (settings)
        throw InputError(printable(settings->string() + ": " + why_unread(*settings, folder)));

    const auto secret = find_below(folder, [&](const std::string& name, const fs::path& path) {
        const fs::path inner = path.lexically_relative(folder);
        std::error_code broken;
        return name == "secret" && inner != "data/secret" &&
               in_lowercase(inner.parent_path().filename()) == "data" &&
               fs::is_directory(path, broken);
    });
    if (!secret) return;
    throw InputError(
        printable(fmt::format("{}: these are a package's secret cases; give {} as the suite, with "
                              "data/secret in lower case",
                              secret->string(), secret->parent_path().parent_path().string())));
}

void check_for_enclosing_package(const fs::path& folder) {
    const fs::path real = fs::canonical(folder);
    for (fs::path data = real; data.has_relative_path(); data = data.parent_path()) {
        const fs::path settings = data.parent_path() / "problem.yaml";
        std::error_code absent;
        if (data.filename() != "data" || !fs::exists(settings, absent)) continue;
        if (data == real)
            throw InputError(printable(
                fmt::format("{}: it is the data of {}; give the folder above it as the suite",
                            folder.string(), settings.string())));
        spdlog::warn("{} is read as plain files: no case is hidden, and {} is not obeyed",
                     printable(folder.string()), printable(settings.string()));
        return;
    }
    const auto settings = find_below(folder, [](const std::string& name, const fs::path&) {
        return is_named_like_group_settings(name);
    });
    if (settings)
        spdlog::warn("passed over {}: only a package, with a problem.yaml, obeys such files",
                     printable(settings->string()));
}

}  // namespace grader
