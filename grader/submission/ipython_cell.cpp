#include "submission/ipython_cell.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "submission/lexer.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string_view indent_of(std::string_view line) {
    return line.substr(0, line.find_first_not_of(" \t"));
}

/// IPython takes the indent of a cell's first line off all its lines.
std::vector<std::string> dedented_lines(std::string_view cell) {
    std::vector<std::string> lines;
    std::optional<std::string_view> indent;
    for (const std::string_view line : split_lines(cell)) {
        if (!indent && !trim(line).empty()) indent = indent_of(line);
        lines.emplace_back(line.substr(indent && line.starts_with(*indent) ? indent->size() : 0));
    }
    return lines;
}

/// In a cell of one line, IPython takes a magic without its percent sign too.
bool is_bare_magic(const std::string& line) {
    static const RE2 command(
        "(pip|conda|mamba|ls|ll|cd|pwd|cat|cp|mv|rm|mkdir|clear|env|history|who|whos|run|time|"
        "timeit|"
        R"(reset|matplotlib|load_ext)( +[\w~/."'$][^=]*| +-.*[^=]| +install .*)? *)");
    return RE2::FullMatch(line, command) && !contains(line, " -=");
}

/// Nothing for a statement that is Python already. `masked` is it without strings and comments.
std::optional<std::string> python_of_statement(const std::string& statement,
                                               std::string_view masked, bool is_indented) {
    static const RE2 timed(R"(((?:[\w.,\[\] ]+= *)?)%time +([^-%! ].*))");
    static const RE2 script(
        R"(%run +(?:-\w +)*["']?(?:\./)?([A-Za-z_]\w*)(?:\.py|\.ipynb)?["']? *)");
    static const RE2 assignment(R"(([\w.,\[\] ]+= *)([!%]).*)");
    static const RE2 help(R"([\w.*]+\?\?? *)");
    std::string target;
    std::string rest;
    if (RE2::FullMatch(statement, timed, &target, &rest)) return target + rest;
    if (!is_indented && RE2::FullMatch(statement, script, &rest))
        return fmt::format("from {} import *", rest);
    if (RE2::FullMatch(statement, assignment, &target, &rest))
        return fmt::format("{}{}  # {}", target, rest == "!" ? "[]" : "None",
                           statement.substr(target.size()));
    if (contains("%!?", statement.substr(0, 1)) || RE2::FullMatch(std::string(masked), help))
        return "pass  # " + statement;
    return std::nullopt;
}

void translate_lines(std::vector<std::string>& lines, std::vector<std::string>& prelude) {
    static const RE2 future(R"((from __future__ import [\w, ]+?) *)");
    const std::string masked_cell =
        mask_comments_and_strings(join(lines, "\n") + "\n", syntax_of("cell.py"));
    const std::vector<std::string_view> masked = split_lines(masked_cell);
    ptrdiff_t depth = 0;
    bool is_continued = false;
    bool is_command = false;
    for (size_t index = 0; index < std::min(lines.size(), masked.size()); ++index) {
        std::string& line = lines[index];
        const size_t indent = indent_of(line).size();
        const bool was_continued = std::exchange(is_continued, line.ends_with('\\'));
        // A line within a string is masked from its start.
        const bool starts_statement = depth <= 0 && !was_continued &&
                                      indent < masked[index].size() && masked[index][indent] != ' ';
        if (was_continued && is_command) {
            line.insert(0, "# ");
            continue;
        }
        std::optional<std::string> python;
        if (std::string feature; starts_statement) {
            python =
                python_of_statement(line.substr(indent), masked[index].substr(indent), indent > 0);
            if (RE2::FullMatch(std::string(masked[index]), future, &feature)) {
                prelude.push_back(feature);
                python = "# " + line;
            }
        }
        is_command = python && !contains(line, "%time ");
        if (python) line.replace(indent, std::string::npos, *python);
        if (is_command) continue;
        for (const char letter : masked[index])
            depth += contains("([{", {&letter, 1}) ? 1 : contains(")]}", {&letter, 1}) ? -1 : 0;
    }
}

/// A file of another kind may be test data, which a program would read in place of its input.
void write_module(const std::vector<std::string>& words, const std::string& body, Files& written) {
    const std::string name =
        fs::path(replace_all(replace_all(words.back(), "\"", ""), "'", "")).lexically_normal();
    if (!name.ends_with(".py") || !is_inner_path(name)) return;
    if (std::ranges::count(words, "-a") + std::ranges::count(words, "--append") == 0)
        written[name].clear();
    written[name] += body;
}

}  // namespace

std::string python_of_cell(std::string_view cell, std::vector<std::string>& prelude,
                           Files& written) {
    std::vector<std::string> lines = dedented_lines(cell);
    const auto has_text = [](const std::string& line) { return !trim(line).empty(); };
    const auto first = std::ranges::find_if(lines, has_text);
    if (first == lines.end()) return {};
    if (std::ranges::count_if(lines, has_text) == 1 && is_bare_magic(*first)) first->insert(0, "%");
    const std::vector<std::string> words = split_words(*first);
    const std::string magic = first->starts_with("%%") ? words.at(0) : "";
    if (magic == "%%writefile" || magic == "%%file")
        write_module(words, join({first + 1, lines.end()}, "\n") + "\n", written);
    if (!magic.empty() && magic != "%%time" && magic != "%%prun" && magic != "%%capture")
        return "# " + join(lines, "\n# ") + "\n";
    if (!magic.empty()) first->insert(0, "# ");
    translate_lines(lines, prelude);
    if (magic == "%%capture" && std::ranges::count(words, "--no-stdout") == 0) {
        first->insert(
            0,
            "import io as _io, sys as _sys; _stdout, _sys.stdout = _sys.stdout, _io.StringIO()  ");
        lines.emplace_back("_sys.stdout = _stdout");
    }
    return join(lines, "\n") + "\n";
}

}  // namespace grader
