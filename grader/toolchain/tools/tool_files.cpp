#include "toolchain/tools/tool_files.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <set>

#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {

fs::path require_tool(const std::string& name, const std::string& advice) {
    const bool is_path = contains(name, "/");
    if (is_path && ::access(name.c_str(), X_OK) != 0)
        throw MissingToolchain(fmt::format("{}: {}; {}", name, errno_text(), advice));
    if (auto path = is_path ? std::optional<fs::path>(name) : find_on_path(name)) return *path;
    throw MissingToolchain(fmt::format("{} is not on PATH; {}", name, advice));
}

std::string complaint_of(const TrustedRun& run) {
    if (!trim(run.err).empty()) return shortened(trim(run.err), kibibyte);
    return "it " + (run.failure.empty() ? "gave no answer" : run.failure);
}

TrustedRun ask_tool(const Words& arguments, const std::string& advice) {
    TrustedRun run = run_trusted(arguments, time_to_answer);
    if (run.failure.empty()) return run;
    throw MissingToolchain(
        fmt::format("{} does not work: {}; {}", arguments.at(0), complaint_of(run), advice));
}

void require_launched(const Words& command, const TrustedRun& run) {
    // As POSIX has it for env, nice and the shell.
    if (run.failure == "exited with code 126" || run.failure == "exited with code 127")
        throw MissingToolchain(
            fmt::format("`{}` does not work: {}", join(command, " "), complaint_of(run)));
}

std::vector<fs::path> private_libraries(const fs::path& program) {
    std::error_code missing;
    const fs::path prefix = fs::canonical(program, missing).parent_path().parent_path();
    if (missing || prefix == "/" || prefix == "/usr" || prefix == "/usr/local") return {};
    return {prefix / "lib", prefix / "lib64"};
}

std::vector<fs::path> link_targets(const std::vector<fs::path>& folders) {
    std::error_code unreadable;
    std::set<fs::path> roots;
    for (const fs::path& folder : folders) roots.insert(fs::canonical(folder, unreadable));
    roots.erase(fs::path());
    const auto is_below_a_root = [&](const fs::path& path) {
        return std::any_of(roots.begin(), roots.end(), [&](const fs::path& root) {
            return root != path && is_within(path, root);
        });
    };
    std::set<fs::path> targets;
    for (const fs::path& root : roots) {
        if (is_below_a_root(root)) continue;
        for (const auto& entry : fs::recursive_directory_iterator(
                 root, fs::directory_options::skip_permission_denied, unreadable)) {
            const fs::path target =
                entry.is_symlink(unreadable) ? fs::canonical(entry.path(), unreadable) : fs::path();
            // A link back up, such as to /usr, would open far more than a toolchain.
            if (!target.empty() && !is_below_a_root(target) && !is_within(root, target))
                targets.insert(target);
        }
    }
    return {targets.begin(), targets.end()};
}

std::string file_identity(const fs::path& path) {
    std::error_code missing;
    return fmt::format("{} {} {}", path.string(), fs::file_size(path, missing),
                       fs::last_write_time(path, missing).time_since_epoch().count());
}

std::vector<fs::path> files_at(const fs::path& path) {
    if (is_existing_file(path)) return {path};
    std::vector<fs::path> files;
    std::error_code absent;
    for (const auto& file : fs::recursive_directory_iterator(
             path, fs::directory_options::skip_permission_denied, absent)) {
        if (is_existing_file(file)) files.push_back(file);
    }
    return files;
}

std::vector<fs::path> libraries_in(const fs::path& folder) {
    return paths_matching(glob_escape(folder.native()) + "/*.{a,o,so,so.*}");
}

std::vector<fs::path> folders_of(const fs::path& program) {
    std::error_code missing;
    const fs::path real = fs::canonical(program, missing);
    if (missing) return {};
    const std::string name = program.filename().string();
    const std::string stem = glob_escape(name.substr(0, name.find_first_of("0123456789", 1)));
    std::vector<fs::path> folders =
        paths_matching("/usr/{,local/}{lib,lib64,libexec,share}/" + stem + "{,[-0-9]*}");
    for (const fs::path& library : private_libraries(real)) {
        for (const char* sibling : {"lib", "lib64", "libexec", "share"})
            folders.push_back(library.parent_path() / sibling);
    }
    folders.push_back(real);
    return folders;
}

Words interpreter_of(const fs::path& program) {
    constexpr size_t longest_line = 256;
    std::string start(longest_line, '\0');
    std::ifstream(program, std::ios::binary).read(start.data(), longest_line);
    if (!start.starts_with("#!")) return {};
    Words words = split_words(start.substr(2, start.find_first_of(std::string("\n\0", 2)) - 2));
    if (words.size() == 2 && fs::path(words[0]).filename() == "env")
        return {find_on_path(words[1]).value_or(words[1])};
    return words;
}

std::string first_match(const std::string& text, const std::string& pattern) {
    std::string found;
    RE2::PartialMatch(text, pattern, &found);
    return found;
}

std::string setting_in(const fs::path& file, const std::string& key) {
    const std::string text = try_read_file(file).value_or("");
    for (const std::string_view line : split_lines(text)) {
        if (line.starts_with(key + "=")) return replace_all(line.substr(key.size() + 1), "\"", "");
    }
    return {};
}

void require_version(const std::string& version, const std::string& least,
                     const std::string& advice) {
    const size_t digit = version.find_first_of("0123456789", version.find(' ') + 1);
    if (digit == std::string::npos || ::strverscmp(version.c_str() + digit, least.c_str()) >= 0)
        return;
    throw MissingToolchain(fmt::format(
        "{} is too old: grader needs version {} or later; put a newer one first on PATH, or {}",
        version, least, advice));
}

}  // namespace grader
