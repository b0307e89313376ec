#include "toolchain/set_up/build_text.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "text/strings.hpp"

namespace grader {
namespace {

bool is_makefile(const fs::path& path) {
    return in_lowercase(path.filename()).ends_with("makefile") || path.extension() == ".mk";
}

std::string blank_line(std::string line) {
    // These choose a standard or a version.
    if (contains(in_lowercase(line), "cmake_minimum") || contains(line, "(CMAKE_")) return line;
    static const RE2 string_macro(R"(((?:^|[\s=])-D\s*\pL\w*=)(?:'"[^']*'|"\\".*?\\""|\\".*?\\"))");
    static const RE2 other_macro(
        R"(((?:^|[\s=])-D\s*\pL\w*=)(?:'[^"][^']*'|"[^"]*"|\$\([^)]*\)|[^\s'"();])+)");
    static const RE2 number(
        R"(((?:^|\s)[^-\s]\S*\s+|(?:^|\s)\w+=|[,({\['"])-?\d+($|[\s,;)}\]'"]))");
    static const RE2 exit_code(R"(\bexit\s+0\b)");
    // Twice, because a match takes the separator that the next one needs.
    for (int pass = 0; pass < 2 && !RE2::PartialMatch(line, exit_code); ++pass)
        RE2::GlobalReplace(&line, number, R"(\11\2)");
    RE2::GlobalReplace(&line, other_macro, R"(\11)");
    RE2::GlobalReplace(&line, string_macro, R"(\1'"s"')");
    return line;
}

}  // namespace

bool is_script(const fs::path& path, std::string_view text) {
    const std::string_view first_line = text.substr(0, text.find('\n'));
    return is_makefile(path) || path.extension() == ".sh" ||
           in_lowercase(path.filename()) == "cmakelists.txt" ||
           (first_line.starts_with("#!") && contains(first_line, "sh"));
}

std::string without_script_comments(std::string_view text) {
    static const RE2 comment(R"((?m)(^|[ \t])#(?:[^!\n].*)?$)");
    std::string code(text);
    RE2::GlobalReplace(&code, comment, "");
    return code;
}

std::string build_text_of(const ProjectRules& rules) {
    std::string text = join(rules.build, " ");
    for (const auto& [path, bytes] : rules.provided) {
        if (is_script(path, bytes)) text += "\n" + without_script_comments(bytes);
    }
    return text;
}

Words words_in(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace_if(
        spaced,
        [](char letter) {
            return contains("\"'`;:,=()[]{}<>|&@", {&letter, 1});
        },
        ' ');
    return split_words(spaced);
}

std::string blank_script(const fs::path& path, std::string_view text) {
    const std::string code = without_script_comments(text);
    std::string blanked;
    for (const std::string_view line : split_lines(code))
        blanked += blank_line(std::string(line)) + "\n";
    return is_makefile(path) ? blanked + "\n.SILENT:\n" : blanked;
}

}  // namespace grader
