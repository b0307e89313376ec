#include "submission/start.hpp"

#include <array>
#include <set>

#include "os/lists.hpp"
#include "submission/definitions.hpp"
#include "submission/mentions.hpp"
#include "submission/notebook.hpp"
#include "submission/start_signs.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr ptrdiff_t max_auxiliary_depth = 4;

bool is_unit_test(const fs::path& path) {
    const std::string stem = path.stem().string();
    static const std::set<std::string> names{"spec", "test", "tests", "unittests"};
    return names.contains(in_lowercase(stem)) || stem.starts_with("test_") ||
           std::ranges::any_of(
               std::array{"_test", "_tests", ".test", "Test", "Tests", "_spec", ".spec", "Spec"},
               [&](const char* end) { return stem.ends_with(end); });
}

bool is_named_main(const fs::path& path) {
    return in_lowercase(path.stem()) == "main";
}

bool starts_folder(const fs::path& path) {
    return path.stem() == syntax_of(path).starts.folder_start;
}

bool is_auxiliary_folder(const fs::path& name) {
    static const std::set<std::string> names{
        "__tests__", "bench", "benches", "build", "dist",     "dist-newstyle", "examples", "obj",
        "out",       "spec",  "target",  "test",  "testdata", "tests",         "vendor"};
    const std::string& text = name.native();
    return names.contains(in_lowercase(text)) || text.starts_with("cmake-build-") ||
           text.ends_with("Tests") || text.ends_with(".Test");
}

void keep_outermost(std::vector<fs::path>& paths) {
    const auto depth_of = [](const fs::path& path) {
        return std::ranges::count(path.native(), '/');
    };
    const auto least = depth_of(std::ranges::min(paths, {}, depth_of));
    narrow_to(paths, [&](const fs::path& path) { return depth_of(path) == least; });
}

/// A test that imports a file does not make a library of it.
void keep_unimported(std::vector<fs::path>& paths, const Files& files,
                     std::vector<fs::path> users) {
    if (paths.size() < 2) return;
    drop_auxiliary_files(users);
    std::set<fs::path> imported;
    for (const fs::path& user : users) {
        const Mentions mentions(user, files.at(user));
        for (const fs::path& path : paths) {
            if (path != user && mentions.imports(path)) imported.insert(path);
        }
    }
    narrow_to(paths, [&](const fs::path& path) { return !imported.contains(path); });
}

bool has_start(const fs::path& path, const Files& files, const FileType& type) {
    const std::string& bytes = files.at(path);
    return type.entry_marks.empty()
               ? has_main_guard(bytes, syntax_of(path)) || runs_statements(bytes, syntax_of(path))
               : type.has_entry_mark(bytes);
}

/// A program may be named like a test or an example. Gives those of `paths` whose code shows that,
/// since they do what none of the other sources does.
std::vector<fs::path> misnamed_programs(std::vector<fs::path> paths, std::vector<fs::path> sources,
                                        const Files& files, const FileType& type,
                                        const std::string& callee) {
    drop_auxiliary_files(sources);
    const auto starts = [&](const fs::path& path) {
        return callee.empty() ? has_start(path, files, type)
                              : has_name(files.at(path), syntax_of(path), callee);
    };
    const auto reads = [&](const fs::path& path) {
        return callee.empty() && reads_standard_input(files.at(path), syntax_of(path));
    };
    std::erase_if(paths, [&](const fs::path& path) {
        return std::ranges::count(sources, path) > 0 || !starts(path);
    });
    if (paths.empty()) return {};
    const bool others_start = std::ranges::any_of(sources, starts);
    if (others_start && std::ranges::any_of(sources, reads)) return {};
    std::erase_if(paths, [&](const fs::path& path) {
        const Mentions mentions(path, files.at(path));
        const bool imports = std::ranges::any_of(
            sources, [&](const fs::path& source) { return mentions.imports(source); });
        return others_start ? !imports || !reads(path) : !imports && !reads(path) && callee.empty();
    });
    narrow_to(paths, reads);
    return paths;
}

/// All the sources of the likeliest language, or of several if nothing tells them apart.
std::vector<fs::path> sources_of_one_program(const std::map<std::string, std::string>& languages,
                                             const StartHints& hints, const FileTypes& types) {
    auto sources = transformed(languages, [](const auto& own) { return fs::path(own.first); });
    const auto languages_where = [&](const auto& fits) {
        std::set<std::string> found;
        for (const fs::path& file : sources) {
            if (fits(file)) found.insert(languages.at(file));
        }
        return found;
    };
    const auto prefer_languages = [&](const auto& fits) {
        const std::set<std::string> found = languages_where(fits);
        narrow_to(sources,
                  [&](const fs::path& file) { return found.contains(languages.at(file)); });
    };
    // One language may take another's sources into its programs, as C++ takes C.
    const auto drop_taken_sources = [&] {
        const std::set<std::string> left = languages_where([](const fs::path&) { return true; });
        narrow_to(sources, [&](const fs::path& file) {
            return std::ranges::none_of(left, [&](const std::string& language) {
                const FileType* type = types.find(language);
                return language != languages.at(file) && type != nullptr && type->is_code(file) &&
                       !type->is_source(file);
            });
        });
    };
    if (languages_where([](const fs::path&) { return true; }).size() == 1) return sources;
    prefer_languages([&](const fs::path& file) { return languages.at(file) == hints.language; });
    prefer_languages([&](const fs::path& file) { return file == hints.entry; });
    if (hints.is_one_program) drop_taken_sources();
    prefer_languages([&](const fs::path& file) {
        return std::ranges::count(hints.languages, languages.at(file)) > 0;
    });
    prefer_languages(
        [&](const fs::path& file) { return !hints.project.language_taking(file, types).empty(); });
    std::vector<fs::path> kept = sources;
    drop_auxiliary_files(kept);
    const std::set<fs::path> essential(kept.begin(), kept.end());
    prefer_languages([&](const fs::path& file) { return essential.contains(file); });
    prefer_languages([&](const fs::path& file) {
        return is_named_main(file) || file.filename() == fs::path(hints.project.main).filename() ||
               bears_name(file.stem(), hints.names);
    });
    drop_taken_sources();
    return sources;
}

using SourceReader = std::function<std::string(const fs::path&)>;

/// Keeps the scripts and notebooks whose code looks most like an answer. Returns whether any does.
bool keep_likeliest_answers(std::vector<fs::path>& files, const SourceReader& read,
                            const std::string& callee) {
    std::map<fs::path, std::string> code;
    for (const fs::path& file : files) code[file] = code_in(file, read(file));
    const Syntax& python = syntax_of("script.py");
    const bool has_answer = narrow_to(files, [&](const fs::path& file) {
        return callee.empty()
                   ? has_main_guard(code[file], python) || runs_statements(code[file], python)
                   : has_name(code[file], python, callee);
    });
    narrow_to(files, [&](const fs::path& file) {
        return callee.empty() ? reads_standard_input(code[file], python)
                              : contains(code[file], "def " + callee + "(") ||
                                    contains(code[file], "class " + callee);
    });
    return has_answer;
}

/// The notebooks that the work lies in. There are none where they only go with other sources, as
/// notes, trials, or what a script was exported from.
std::vector<fs::path> leading_notebooks(const std::map<std::string, std::string>& languages,
                                        const SourceReader& read, const StartHints& hints) {
    if (!hints.entry.empty())
        return is_notebook(hints.entry) && languages.contains(hints.entry)
                   ? std::vector<fs::path>{hints.entry}
                   : std::vector<fs::path>();
    std::vector<fs::path> files;
    for (const auto& [file, language] : languages) {
        const bool is_provided = hints.project.provided_for(language).contains(file);
        if (!is_provided && !(is_notebook(file) && languages.contains(script_name_of(file))))
            files.emplace_back(file);
    }
    const auto notebook = std::ranges::find_if(files, is_notebook);
    if (notebook == files.end()) return {};
    const std::string language = languages.at(*notebook);
    drop_auxiliary_files(files);
    if (std::ranges::any_of(files,
                            [&](const auto& file) { return languages.at(file) != language; }))
        return {};
    narrow_to(files, [&](const fs::path& file) {
        return is_named_main(file) || bears_name(file.stem(), hints.names);
    });
    const bool has_answer = files.size() > 1 && keep_likeliest_answers(files, read, hints.callee);
    if (has_answer && !std::ranges::all_of(files, is_notebook)) return {};
    std::erase_if(files, std::not_fn(is_notebook));
    return files;
}

/// Chooses among them as among their scripts.
Start choose_notebook(const std::vector<fs::path>& notebooks, const std::string& language,
                      const SourceReader& read, StartHints hints, const FileTypes& types) {
    std::map<std::string, std::string> scripts;
    std::map<fs::path, fs::path> notebook_of;
    for (const fs::path& notebook : notebooks) {
        scripts[script_name_of(notebook)] = language;
        notebook_of[script_name_of(notebook)] = notebook;
    }
    hints.entry = script_name_of(hints.entry);
    const auto read_script = [&](const fs::path& script) {
        return code_in(notebook_of.at(script), read(notebook_of.at(script)));
    };
    Start start = choose_start(scripts, read_script, hints, types);
    for (fs::path& candidate : start.candidates) candidate = notebook_of.at(candidate);
    return start;
}

}  // namespace

bool bears_name(const fs::path& stem, const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const std::string& name) {
        return std::ranges::equal(name, stem.native(), [](unsigned char one, unsigned char other) {
            return std::tolower(one) == std::tolower(other);
        });
    });
}

void drop_auxiliary_files(std::vector<fs::path>& paths) {
    const std::set<fs::path> all(paths.begin(), paths.end());
    narrow_to(paths, [&](const fs::path& path) {
        const LayoutRules& layout = syntax_of(path).layout;
        const auto is_it = [&](std::string_view name) {
            return !name.empty() && (path.filename() == name || path.stem().extension() == name);
        };
        const auto [from, to] = layout.translates;
        const bool is_translated = !to.empty() && path.extension() == to &&
                                   all.contains(fs::path(path).replace_extension(from));
        return !is_translated && !is_it(layout.declarations) &&
               std::ranges::none_of(layout.tool_files, is_it);
    });
    // One folder at a time, since all of the work may lie in one that has such a name.
    for (ptrdiff_t depth = 0; depth < max_auxiliary_depth; ++depth) {
        narrow_to(paths, [&](const fs::path& path) {
            const fs::path folder = path.parent_path();
            return std::distance(folder.begin(), folder.end()) <= depth ||
                   !is_auxiliary_folder(*std::next(folder.begin(), depth));
        });
    }
    narrow_to(paths, [](const fs::path& path) { return !is_unit_test(path); });
}

Start choose_entry(const SourceSet& program, const std::vector<fs::path>& sources,
                   const FileType& type, const std::string& callee) {
    const auto is_chosen = [&](const fs::path& path) {
        // It may be named like a class in a package.
        return path == program.entry ||
               path.stem() == fs::path(replace_all(program.entry, ".", "/")).filename();
    };
    Start choice{type.language, sources};
    std::vector<fs::path>& left = choice.candidates;
    if (left.empty() || (!program.entry.empty() && !narrow_to(left, is_chosen)))
        return {type.language};
    if (left.size() == 1) return choice;

    const bool lacks_start =
        !type.entry_marks.empty() && !narrow_to(left, [&](const fs::path& path) {
            return type.has_entry_mark(program.files.at(path));
        });
    if (!type.entry_marks.empty() && !lacks_start && left.size() > 1) {
        narrow_to(left, [&](const fs::path& path) {
            return type.has_entry_mark(
                without_optional_code(program.files.at(path), syntax_of(path)));
        });
    }
    const bool has_rivals = !lacks_start && left.size() > 1;
    const std::vector<fs::path> misnamed =
        misnamed_programs(left, sources, program.files, type, callee);
    drop_auxiliary_files(left);
    if (!misnamed.empty() && std::ranges::none_of(left, is_named_main)) {
        left = misnamed;
        drop_auxiliary_files(left);
    }
    const auto starts_top = [](const fs::path& path) {
        return starts_folder(path) && !path.has_parent_path();
    };
    const bool is_named =
        narrow_to(left, starts_top) || narrow_to(left, is_named_main) || !program.entry.empty();
    choice.is_guess = has_rivals && !is_named;
    narrow_to(left, [](const fs::path& path) {
        return path.filename() != syntax_of(path).layout.package_marker;
    });
    // Before the guard, because a library may have one of its own, to test itself.
    keep_unimported(left, program.files, sources);
    if (type.entry_marks.empty()) {
        narrow_to(left, [&](const fs::path& path) {
            return has_main_guard(program.files.at(path), syntax_of(path));
        });
    }
    narrow_to(left, [](const fs::path& path) { return !path.has_parent_path(); });
    const bool has_usual_name = narrow_to(left, [](const fs::path& path) {
        return path.stem() == "index" || starts_folder(path) ||
               path == syntax_of(path).starts.usual_name;
    });
    if (is_named || has_usual_name) keep_outermost(left);
    if (callee.empty() && left.size() > 1)
        narrow_to(left, [&](const fs::path& path) { return has_start(path, program.files, type); });
    if (lacks_start) left.resize(1);
    return choice;
}

Start choose_start(const std::map<std::string, std::string>& languages,
                   const std::function<std::string(const fs::path&)>& read, const StartHints& hints,
                   const FileTypes& types) {
    constexpr size_t max_considered = 200;
    const auto is_of_notebook = [](const auto& source) { return is_notebook(source.first); };
    if (std::ranges::any_of(languages, is_of_notebook)) {
        std::map<std::string, std::string> others = languages;
        std::erase_if(others, is_of_notebook);
        std::vector<fs::path> notebooks = leading_notebooks(languages, read, hints);
        if (notebooks.empty() && !others.empty()) return choose_start(others, read, hints, types);
        if (notebooks.empty()) notebooks.emplace_back(languages.begin()->first);
        return choose_notebook(notebooks, languages.at(notebooks[0]), read, hints, types);
    }
    std::vector<fs::path> sources = sources_of_one_program(languages, hints, types);
    const std::string language = hints.language.empty() ? languages.at(sources[0]) : hints.language;
    const FileType* type = types.find(language);
    // For where it does not matter which starts.
    const fs::path any = languages.contains(hints.entry) ? fs::path(hints.entry) : sources[0];
    if (!hints.project.run.empty()) return {type != nullptr ? language : project_language, {any}};
    std::set<std::string> present{language};
    for (const fs::path& file : sources) {
        if (hints.language.empty()) present.insert(languages.at(file));
    }
    if (std::ranges::none_of(present,
                             [&](const std::string& one) { return types.is_supported(one); }))
        return {language, {any}};
    if (present.size() > 1) return {"", sources};
    if (hints.project.decides_entry(*type) || (sources.size() == 1 && hints.entry.empty()))
        return {language, {any}};

    std::ranges::stable_sort(sources, {}, [&](const fs::path& file) {
        return file == hints.entry ? 0 : std::distance(file.begin(), file.end());
    });
    if (sources.size() > max_considered) drop_auxiliary_files(sources);
    sources.resize(std::min(sources.size(), max_considered));
    SourceSet program{.entry = hints.entry};
    for (const fs::path& file : sources) program.files[file] = read(file);
    Start start = choose_entry(program, sources, *type, hints.callee);
    narrow_to(start.candidates,
              [&](const fs::path& file) { return bears_name(file.stem(), hints.names); });
    return start;
}

}  // namespace grader
