#include "course/students.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "submission/archive.hpp"
#include "submission/backups.hpp"
#include "submission/notebook.hpp"
#include "submission/start.hpp"
#include "submission/syntax.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

using Paths = std::vector<fs::path>;

bool fits_exactly(const fs::path& relative, const std::string& entry) {
    if (!contains(entry, "/")) return name_matches(entry, relative.filename());
    return glob_matches(entry, relative) || glob_matches("*/" + entry, relative);
}

bool fits_pattern(const fs::path& relative, const std::string& entry) {
    return fits_exactly(relative, entry) ||
           fits_exactly(in_lowercase(relative), in_lowercase(entry));
}

bool is_document(const fs::path& file) {
    static const std::set<std::string> extensions{"",      ".csv", ".htm",  ".html", ".in",
                                                  ".json", ".log", ".md",   ".out",  ".rtf",
                                                  ".txt",  ".xml", ".yaml", ".yml"};
    return extensions.contains(lowercase_extension(file));
}

std::string listed(const Paths& paths, std::string_view separator) {
    constexpr size_t max_listed = 20;
    return escape_invalid_utf8(join_first({paths.begin(), paths.end()}, max_listed, separator));
}

/// Counting the path itself.
ptrdiff_t archives_on(const fs::path& path) {
    return std::count_if(path.begin(), path.end(), is_archive);
}

class SubmissionFinder {
public:
    SubmissionFinder(const Student& student, const HandInRules& rules, const FileTypes& types,
                     FolderListings& listings)
        : student_(student), rules_(rules), types_(types), listings_(listings) {}

    Submission find() {
        if (student_.settled)
            return without_a_file(student_.settled->kind, student_.settled->message);
        try {
            list_files();
            Submission found = choose();
            std::vector<std::string> faults;
            for (const LostEntry& entry : student_.lost) {
                if (entry.path && could_be_solution(*entry.path, found))
                    faults.push_back(entry.message);
            }
            if (faults.empty()) return found;
            return without_a_file(Preparation::Kind::compile_error,
                                  "what was handed in cannot be unpacked\n" + join(faults, "\n"));
        } catch (const std::runtime_error& error) {
            return without_a_file(Preparation::Kind::unreadable, error.what());
        }
    }

private:
    const Student& student_;
    const HandInRules& rules_;
    const FileTypes& types_;
    FolderListings& listings_;
    fs::path folder_ = student_.folder;
    std::span<const fs::path> files_;

    void list_files() { files_ = listings_.files_in(folder_); }

    Submission without_a_file(Preparation::Kind kind, std::string message) const {
        return {.name = student_.name,
                .path = student_.folder,
                .settled = Preparation{kind, std::move(message)}};
    }

    Submission starting_at(const fs::path& file, const std::string& language) const {
        return unless_other_kernel({student_.name, folder_ / file, language, folder_});
    }

    Submission missing(const std::string& what) const {
        Paths others(files_.begin(), files_.end());
        narrow_to(others, [&](const fs::path& file) { return types_.is_solution(file); });
        return without_a_file(Preparation::Kind::missing,
                              what + (others.empty() ? "" : "; there is " + listed(others, ", ")));
    }

    bool bears_name(const fs::path& stem) const { return grader::bears_name(stem, rules_.names); }

    /// Whether the problem takes that file, folder or archive by its name.
    bool is_named(const fs::path& path) const {
        if (!rules_.entry)
            return bears_name(is_archive(path) ? fs::path(archive_stem(path)) : path.stem()) ||
                   bears_name(path.filename());
        if (!rules_.entry->ends_with('/')) return fits_pattern(path, *rules_.entry);
        return fits_pattern(path.parent_path() / archive_stem(path), folder_pattern());
    }

    std::string folder_pattern() const {
        return rules_.entry.value().substr(0, rules_.entry->size() - 1);
    }

    /// Whether it, or a folder that holds it, is among what the problem takes.
    bool is_asked_for(const fs::path& path) const {
        if (!rules_.entry && !rules_.is_one_of_several) return true;
        fs::path inner;
        for (const fs::path& part : path) {
            if (is_named(inner /= part)) return true;
        }
        return false;
    }

    /// Whether what is `lost` might have been judged in place of what was `found`, or with it.
    bool could_be_solution(const fs::path& lost, const Submission& found) const {
        if (found.settled)
            return found.settled->kind == Preparation::Kind::missing &&
                   (is_archive(lost) || is_asked_for(lost));
        const fs::path own = found.path.lexically_relative(student_.folder);
        // Work outside an archive comes before any inside it.
        if (archives_on(lost) > archives_on(own)) return false;
        return is_within(own, lost) ||
               (is_asked_for(lost) && (is_archive(lost) || types_.is_solution(lost)));
    }

    /// Empty for a file that is not text.
    std::string language_of(const fs::path& file) const {
        if (types_.is_solution(file)) return types_.language_of(student_.name, file);
        std::string language = rules_.project.language_taking(file, types_);
        if (language.empty()) language = unknown_language_of(folder_ / file);
        const std::string chosen = types_.chosen_for(student_.name, file);
        return language.empty() || chosen.empty() ? language : chosen;
    }

    /// Those most like a solution: of a supported language, else of a known one, else any text. So
    /// notes beside a solution do no harm, and no language counts as missing.
    Paths likeliest_solutions(Paths files) const {
        narrow_to(files, [&](const fs::path& file) { return types_.is_solution(file); });
        std::erase_if(files, [&](const fs::path& file) { return language_of(file).empty(); });
        narrow_to(files,
                  [&](const fs::path& file) { return types_.is_supported(language_of(file)); });
        narrow_to(files, [](const fs::path& file) { return archives_on(file.parent_path()) == 0; });
        return files;
    }

    /// Of the files and the folders that hold them, the outermost that fits, and a folder before a
    /// file. One with source code comes before any without, such as a folder of test data.
    template <class Test>
    std::optional<fs::path> outermost(const Test& fits) const {
        // Whether it lacks source code, its depth, and whether it is a file.
        std::map<std::tuple<bool, size_t, bool>, fs::path> ranked;
        for (const fs::path& file : files_) {
            fs::path inner;
            size_t depth = 0;
            for (const fs::path& part : file) {
                const bool is_file = (inner /= part) == file;
                ++depth;
                if (fits(inner, is_file))
                    ranked.emplace(std::tuple(!types_.is_solution(file), depth, is_file), inner);
            }
        }
        return ranked.empty() ? std::nullopt : std::optional(ranked.begin()->second);
    }

    /// It stands for the problem's folder where no file or folder does.
    std::optional<fs::path> problems_archive() const {
        return outermost([&](const fs::path& inner, bool is_file) {
            return !is_file && is_archive(inner) && inner != student_.named_archive &&
                   is_named(inner);
        });
    }

    Submission choose() {
        if (rules_.entry && rules_.entry->ends_with('/')) {
            const std::string pattern = folder_pattern();
            const auto folder_that = [&](const auto& fits) {
                return outermost([&](const fs::path& inner, bool is_file) {
                    return !is_file && fits(inner, pattern);
                });
            };
            auto found = folder_that(fits_exactly);
            if (!found) found = folder_that(fits_pattern);
            if (!found) found = problems_archive();
            return found ? whole_folder(*found) : missing("no folder matches " + pattern);
        }
        if (rules_.entry)
            return one_file([&](const fs::path& file) { return fits_pattern(file, *rules_.entry); },
                            *rules_.entry);
        if (!rules_.is_one_of_several) return whole_folder({});
        const auto found = outermost([&](const fs::path& inner, bool is_file) {
            return is_file ? bears_name(inner.stem()) && types_.is_solution(inner)
                           : bears_name(inner.filename());
        });
        if (found && fs::is_directory(folder_ / *found)) return whole_folder(*found);
        return one_file([&](const fs::path& file) { return bears_name(file.stem()); },
                        join(rules_.names, ".* or ") + ".*");
    }

    template <class Test>
    Submission one_file(const Test& fits, const std::string& pattern) {
        Paths matches;
        std::ranges::copy_if(files_, std::back_inserter(matches), [&](const fs::path& file) {
            return fits(file) || fits(script_name_of(file));
        });
        matches = likeliest_solutions(std::move(matches));
        narrow_to(matches, std::not_fn(lies_among_backups));
        narrow_to(matches, [&](const fs::path& file) {
            return rules_.entry && (fits_exactly(file, *rules_.entry) ||
                                    fits_exactly(script_name_of(file), *rules_.entry));
        });
        narrow_to(matches, std::not_fn(is_notebook));
        if (matches.empty() || types_.find(language_of(matches[0])) == nullptr) {
            if (const auto archive = problems_archive()) return whole_folder(*archive);
        }
        if (matches.empty()) return missing("no source file matches " + pattern);
        const std::string language = language_of(matches[0]);
        if (matches.size() > 1 && types_.is_supported(language) &&
            !rules_.project.decides_entry(*types_.find(language)))
            return without_a_file(
                Preparation::Kind::compile_error,
                "several files match " + pattern + ", and only one may:\n" + listed(matches, "\n"));
        return starting_at(matches[0], language);
    }

    Submission whole_folder(const fs::path& below) {
        if (!below.empty()) folder_ /= below;
        folder_ = without_wrappers(folder_, [&](const fs::path& inner) {
            const auto lies_below = [&](const std::string& file) {
                return is_within(file, inner.filename());
            };
            return inner.filename() == "src" ||
                   is_package([&](auto name) { return fs::exists(inner / name); }) ||
                   lies_below(rules_.project.main) ||
                   std::ranges::any_of(rules_.project.tests.reference_files, lies_below) ||
                   std::ranges::any_of(rules_.project.provided, lies_below,
                                       &Files::value_type::first);
        });
        list_files();
        const auto is_source = [&](const fs::path& file) { return types_.is_solution(file); };
        if (rules_.takes_answers && !files_.empty() && std::ranges::none_of(files_, is_source))
            return {student_.name, folder_, answers_language};
        Paths sources(files_.begin(), files_.end());
        std::erase_if(sources, [&](const fs::path& file) {
            return !is_source(file) && (is_document(file) || is_build_file(file));
        });
        std::map<std::string, std::string> languages;
        for (const fs::path& file : likeliest_solutions(std::move(sources)))
            languages[file] = language_of(file);
        if (languages.empty())
            return missing(files_.empty() ? "nothing was handed in" : "no file is source code");
        const auto read = [&](const fs::path& file) {
            constexpr size_t max_read_bytes = 256 * kibibyte;
            return try_read_file(folder_ / file,
                                 is_notebook(file) ? max_notebook_bytes : max_read_bytes)
                .value_or("");
        };
        const Start start = choose_start(languages, read,
                                         {.project = rules_.project,
                                          .names = rules_.names,
                                          .languages = rules_.languages,
                                          .callee = rules_.callee},
                                         types_);
        const Paths& starts = start.candidates;
        if (starts.size() == 1) return starting_at(starts[0], start.language);
        const std::string doubt = start.language.empty()
                                      ? "its files are in several languages, and none is named main"
                                      : "several files could be the one to start; name that main" +
                                            starts[0].extension().string();
        return without_a_file(Preparation::Kind::compile_error,
                              doubt + ":\n" + listed(starts, "\n"));
    }
};

}  // namespace

Submission submission_of(const Student& student, const HandInRules& rules, const FileTypes& types,
                         FolderListings& listings) {
    Submission submission = SubmissionFinder(student, rules, types, listings).find();
    submission.student_id = student.id;
    submission.is_late = student.is_late;
    return submission;
}

}  // namespace grader
