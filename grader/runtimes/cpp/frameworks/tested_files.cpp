#include "runtimes/cpp/frameworks/tested_files.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include "submission/backups.hpp"
#include "submission/lexer.hpp"
#include "submission/start.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// A file is the same one at the top, in src/ and in include/.
fs::path without_layout_folder(const fs::path& file) {
    const fs::path first = *file.begin();
    return first == "src" || first == "include" ? file.lexically_relative(first) : file;
}

bool is_left_by_build(const fs::path& file) {
    return file.native().starts_with("grader-") || file.extension() == ".gch" ||
           std::ranges::any_of(file, [](const fs::path& part) { return part == "_deps"; });
}

/// In lower case, and without the words by which people and file managers mark a copy.
std::string unmarked_stem(const fs::path& file) {
    static const RE2 marks(
        R"(^copy of |^(old|backup)[-_ ]|([-_. ]+(old|backup|bak|orig)\d*|[- ]* copy( \d+)?| ?\(\d+\))+$)");
    std::string stem = in_lowercase(file.stem());
    RE2::GlobalReplace(&stem, marks, "");
    return stem;
}

/// Whether a body follows the parameters that start at `open`. It looks only so far, to stay
/// linear.
bool starts_definition(Tokens tokens, size_t open) {
    constexpr size_t max_tokens = 200;
    const Tokens near = tokens.subspan(open, std::min(max_tokens, tokens.size() - open));
    size_t at = closing_bracket(near, 0) + 1;
    while (is_one_of(near, at, {"const", "noexcept"})) ++at;
    return is_one_of(near, at, {"{"}) &&
           !is_one_of(tokens, open - 1,
                      {"if", "for", "while", "switch", "catch", "constexpr", "main"});
}

}  // namespace

bool is_named_like_backup(const fs::path& file) {
    return lies_among_backups(file) || unmarked_stem(file) != in_lowercase(file.stem());
}

CodeOutline::CodeOutline(std::string_view text) {
    static const RE2 test_macro(
        R"((CATCH_|DOCTEST_)?(TEST(_[FP]|_CASE\w*)?|SCENARIO\w*|TYPED_TEST(_P)?|TEMPLATE_\w*TEST_CASE\w*))");
    const std::vector<Token> tokens = tokens_of(text, syntax_of("tests.cpp"));
    bool is_directive = false;
    for (size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.starts_line) is_directive = token.is("#");
        has_code = has_code || !is_directive;
        if (token.is("#") && at + 2 < tokens.size()) {
            if (is_one_of(tokens, at + 1, {"define", "undef"})) macros.emplace(tokens[at + 2].text);
            if (tokens[at + 1].is("include")) {
                includes.emplace_back(tokens[at + 2].text);
                configures_headers = !macros.empty();
            }
        }
        if (token.kind != Token::Kind::word) continue;
        const std::string& word = *words.emplace(token.text).first;
        if (is_directive || !has_code_at(tokens, at + 1, {"("})) continue;
        has_main = has_main || (word == "main" && at > 0 &&
                                is_one_of(tokens, at - 1, {"int", "auto", "signed", "void"}));
        has_tests = has_tests || RE2::FullMatch(word, test_macro);
        if (!starts_definition(tokens, at + 1)) continue;
        const bool is_member = at > 2 && has_code_at(tokens, at - 2, {":", ":"});
        functions.emplace(is_member ? tokens[at - 3].text : "", word);
    }
}

TestedFiles::TestedFiles(const SourceSet& sources, const Target& target,
                         const CppFramework& framework, const std::vector<fs::path>& installed)
    : files(sources.files) {
    std::set<fs::path> provided;
    for (const std::string& path : target.provided) provided.insert(without_layout_folder(path));
    std::erase_if(files, [&](const auto& file) {
        const std::string& path = file.first;
        return !target.provided.contains(path) &&
               (framework.owns(path) || is_left_by_build(path) ||
                (sources.code.contains(path) && provided.contains(without_layout_folder(path))));
    });
    for (const std::string& path : sources.code) {
        const bool is_frameworks = framework.owns(fs::path(path).filename());
        if (!files.contains(path) || (is_frameworks && lowercase_extension(path).starts_with(".h")))
            continue;
        if (!is_frameworks) take_implementation(path, target.provided.contains(path), framework);
        outlines.emplace(path, CodeOutline(files.at(path)));
    }
    point_at_moved_files(installed);
}

/// The implementation takes many seconds to compile, and a program may hold only one.
void TestedFiles::take_implementation(const std::string& path, bool is_provided,
                                      const CppFramework& framework) {
    std::string& text = files.at(path);
    if (!framework.may_come_with_tests() || !contains(text, framework.settings_prefix)) return;
    const std::string definition = R"((?m)^[ \t]*#[ \t]*define[ \t]+)";
    const bool implements =
        RE2::GlobalReplace(&text, definition + framework.implementing_macros + R"(\b)",
                           fmt::format("#include <{}> //", implied_header)) > 0;
    const bool runs = !framework.runner_macro.empty() && contains(text, framework.runner_macro);
    if (!is_provided || !(implements || runs)) return;
    const RE2 setting(definition + "(" + framework.settings_prefix + R"(\w+)(.*))");
    re2::StringPiece rest(text);
    for (std::string name, value; RE2::FindAndConsume(&rest, setting, &name, &value);) {
        if (name != framework.runner_macro) settings += fmt::format("#define {}{}\n", name, value);
    }
}

/// Empty if no file has that name in any letter case.
fs::path TestedFiles::likeliest_file(const fs::path& wanted) const {
    std::vector<fs::path> found;
    for (const auto& other : outlines) {
        if (in_lowercase(fs::path(other.first).filename()) == in_lowercase(wanted.filename()))
            found.emplace_back(other.first);
    }
    narrow_to(found, [&](const fs::path& file) {
        return in_lowercase(without_layout_folder(file)) ==
               in_lowercase(without_layout_folder(wanted));
    });
    std::erase_if(found, lies_among_backups);
    narrow_to(found, [&](const fs::path& file) { return file.filename() == wanted.filename(); });
    const auto depth = [](const fs::path& file) { return std::distance(file.begin(), file.end()); };
    return found.empty() ? fs::path() : std::ranges::min(found, {}, depth);
}

/// Tests may include "../src/list.h", where a student has list.h at the top. A student may include
/// it as "List.h", which Windows and macOS allow.
void TestedFiles::point_at_moved_files(const std::vector<fs::path>& installed) {
    const std::vector<fs::path> searched = header_folders();
    Files pointers;
    for (const auto& [path, outline] : outlines) {
        for (const fs::path name : outline.includes) {
            const fs::path beside = (fs::path(path).parent_path() / name).lexically_normal();
            const fs::path wanted = name.native().starts_with('.') ? beside : name;
            const auto holds_it = [&](const fs::path& folder) {
                return files.contains(folder / name);
            };
            if (!is_inner_path(wanted.native()) || files.contains(beside) ||
                files.contains(*wanted.begin()) || std::ranges::any_of(searched, holds_it))
                continue;
            const fs::path found = likeliest_file(wanted);
            // A student's String.h must not stand for "string.h".
            const auto has_it = [&](const fs::path& folder) { return path_exists(folder / name); };
            if (found.empty() || found == path || std::ranges::any_of(installed, has_it)) continue;
            const fs::path from = wanted.has_parent_path() ? wanted.parent_path() : ".";
            pointers[wanted] =
                fmt::format("#include \"{}\"\n", found.lexically_relative(from).string());
        }
    }
    files.merge(pointers);
}

bool TestedFiles::is_backup(const fs::path& file) const {
    if (!is_named_like_backup(file)) return false;
    const std::string stem = unmarked_stem(file);
    const bool is_put_away = lies_among_backups(file);
    // Backups and copies may also be what a part of the program is about.
    static const RE2 subject(R"((?i)backup|(^|[-_/])copy/)");
    const bool is_plain_copy = !RE2::PartialMatch(file.native(), subject);
    const auto& functions = outlines.at(file).functions;
    return std::ranges::any_of(outlines, [&](const auto& other) {
        const fs::path original = other.first;
        const std::string name = in_lowercase(original.stem());
        return original.extension() == file.extension() &&
               (is_put_away ? stem.starts_with(name) : stem == name) &&
               !is_named_like_backup(original) &&
               (is_plain_copy || std::ranges::any_of(other.second.functions, [&](const auto& one) {
                    return functions.contains(one);
                }));
    });
}

std::vector<fs::path> TestedFiles::header_folders() const {
    std::set<std::pair<ptrdiff_t, fs::path>> others;
    for (const auto& file : files) {
        const fs::path folder = fs::path(file.first).parent_path();
        if (syntax_of(file.first).family == "c")
            others.emplace(std::distance(folder.begin(), folder.end()), folder);
    }
    std::vector<fs::path> folders{"", "include", "src"};
    for (const auto& other : others) {
        if (std::ranges::count(folders, other.second) == 0) folders.push_back(other.second);
    }
    return folders;
}

}  // namespace grader
