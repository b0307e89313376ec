#include "language/discovery.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <map>

#include "os/error.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

const std::map<std::string, std::string>& unsupported_languages() {
    static const std::map<std::string, std::string> by_extension{{".adb", "ada"},
                                                                 {".clj", "clojure"},
                                                                 {".cob", "cobol"},
                                                                 {".cs", "csharp"},
                                                                 {".d", "d"},
                                                                 {".dart", "dart"},
                                                                 {".erl", "erlang"},
                                                                 {".ex", "elixir"},
                                                                 {".exs", "elixir"},
                                                                 {".f90", "fortran"},
                                                                 {".fs", "fsharp"},
                                                                 {".go", "go"},
                                                                 {".groovy", "groovy"},
                                                                 {".hs", "haskell"},
                                                                 {".jl", "julia"},
                                                                 {".kt", "kotlin"},
                                                                 {".kts", "kotlin"},
                                                                 {".lisp", "lisp"},
                                                                 {".lua", "lua"},
                                                                 {".m", "objective-c"},
                                                                 {".ml", "ocaml"},
                                                                 {".nim", "nim"},
                                                                 {".pas", "pascal"},
                                                                 {".php", "php"},
                                                                 {".pl", "perl"},
                                                                 {".py2", "python2"},
                                                                 {".r", "r"},
                                                                 {".rb", "ruby"},
                                                                 {".rkt", "racket"},
                                                                 {".rs", "rust"},
                                                                 {".scala", "scala"},
                                                                 {".sql", "sql"},
                                                                 {".swift", "swift"},
                                                                 {".ts", "typescript"},
                                                                 {".vb", "visual-basic"},
                                                                 {".zig", "zig"}};
    return by_extension;
}

/// Leaves both language fields empty for a file that is no source.
Submission classify(const fs::path& path, std::string name, const LanguageTable& table) {
    Submission submission{std::move(name), path};
    const std::string extension = lowercase_extension(path);
    // As typed first: .C is C++, while .CPP and .PY only come from a file system that shouts.
    for (const std::string& spelling : {path.extension().string(), extension}) {
        for (const LanguageInfo& language : table) {
            const auto& known = language.extensions;
            if (language.is_source &&
                std::find(known.begin(), known.end(), spelling) != known.end()) {
                submission.language = &language;
                return submission;
            }
        }
    }
    const auto other = unsupported_languages().find(extension);
    if (other != unsupported_languages().end()) submission.language_name = other->second;
    return submission;
}

bool is_source(const Submission& submission) {
    return submission.language != nullptr || !submission.language_name.empty();
}

const char* why_unsafe(const fs::path& path, const fs::path& real_root) {
    std::error_code broken;
    const fs::path target = fs::canonical(path, broken);
    if (broken) return "it is a link that leads nowhere";
    if (!is_within(target, real_root)) return "it is a link that leads out of the folder";
    return fs::is_regular_file(target, broken) ? nullptr : "it is not a regular file";
}

void scan(const fs::path& root, const fs::path& relative,
          const std::function<void(const fs::path&)>& visit) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / relative, error)) {
        const fs::path name = relative / entry.path().filename();
        if (is_clutter(name) || name.filename() == "node_modules") continue;
        std::error_code unreadable;
        if (!fs::is_directory(entry.symlink_status(unreadable))) {
            visit(name);
        } else if (!fs::exists(entry.path() / "pyvenv.cfg", unreadable)) {
            scan(root, name, visit);
        }
    }
    if (error) throw_unreadable((root / relative).string(), error.value());
}

}  // namespace

std::vector<fs::path> files_in_folder(const fs::path& folder,
                                      const std::function<bool(const fs::path&)>& is_wanted,
                                      bool warns) {
    const fs::path real_root = fs::canonical(folder);
    std::vector<fs::path> files;
    scan(folder, {}, [&](const fs::path& name) {
        if (!is_wanted(name)) return;
        const char* reason = why_unsafe(folder / name, real_root);
        if (reason == nullptr) files.push_back(name);
        if (reason != nullptr && warns)
            spdlog::warn("passed over {}: {}", printable((folder / name).string()), reason);
    });
    std::sort(files.begin(), files.end(), [](const fs::path& left, const fs::path& right) {
        return left.native() < right.native();
    });
    return files;
}

bool is_source_file(const fs::path& path, const LanguageTable& table) {
    return is_source(classify(path, {}, table));
}

Submission submission_from_file(const fs::path& path, std::string name,
                                const LanguageTable& table) {
    Submission submission = classify(path, std::move(name), table);
    if (!is_source(submission)) {
        submission.language = &*std::find_if(
            table.begin(), table.end(), [](const LanguageInfo& row) { return !row.is_source; });
    }
    return submission;
}

std::vector<Submission> submissions_in_folder(const fs::path& folder, const LanguageTable& table) {
    std::vector<Submission> found;
    for (const fs::path& name : files_in_folder(
             folder, [&](const fs::path& path) { return is_source_file(path, table); })) {
        found.push_back(classify(folder / name, escape_invalid_utf8(name.string()), table));
    }
    return found;
}

}  // namespace grader
