#include "toolchain/solutions/provided_text.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "toolchain/set_up/build_text.hpp"
#include "toolchain/solutions/blanked_values.hpp"

namespace grader {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view digits = "0123456789";
/// A shorter line says nothing, and messages may cut a longer one.
constexpr size_t shortest_line = 8;
constexpr size_t compared_bytes = 60;

bool is_code(const fs::path& path) {
    return !syntax_of(path).family.empty();
}

/// What a build needs, and no compiler takes for text.
bool is_tool(const fs::path& path) {
    static const std::set<std::string> extensions{".a",  ".class", ".dll",  ".jar",
                                                  ".mk", ".o",     ".rlib", ".so"};
    return is_build_file(path) || extensions.contains(lowercase_extension(path));
}

/// A line of a message, taken apart at its first "FILE:LINE:COLUMN" or "FILE(LINE,COLUMN)".
struct Located {
    std::string_view file;
    size_t line = 0;
    /// Up to the column, which stand-ins move, and from after it.
    std::string_view head;
    std::string_view tail;
};

Located locate(std::string_view line) {
    for (size_t mark = line.find_first_of(":("); mark != npos;
         mark = line.find_first_of(":(", mark + 1)) {
        const std::string_view file =
            line.substr(0, mark).substr(line.find_last_of(" /", mark) + 1);
        size_t number = 0;
        const char* end =
            std::from_chars(line.data() + mark + 1, line.data() + line.size(), number).ptr;
        if (number == 0 || !is_code(file)) continue;
        const std::string_view head(line.data(), end);
        std::string_view tail = line.substr(head.size());
        if (tail.size() > 1 && contains(":,", tail.substr(0, 1)) &&
            contains(digits, tail.substr(1, 1)))
            tail.remove_prefix(std::min(tail.find_first_not_of(digits, 1), tail.size()));
        return {file, number, head, tail};
    }
    return {{}, 0, {}, line};
}

/// With "…" for each number, string and character.
std::string without_values(std::string_view text) {
    std::string masked;
    for (size_t at = 0; at < text.size();) {
        const bool starts_word =
            at == 0 || std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0;
        size_t end = at;
        if (starts_word) end = std::min(text.find_first_not_of(digits, at), text.size());
        if (text[at] == '"') end = std::min(text.find('"', at + 1), text.size() - 1) + 1;
        masked += end > at ? "…" : text.substr(at, 1);
        at = std::max(end, at + 1);
    }
    return masked;
}

/// The code after a margin such as "  12 | ", if the line has one.
std::optional<std::string_view> code_in_margin(std::string_view line) {
    line = trim(line);
    const size_t end = line.find_first_not_of(digits);
    if (end == 0 || end == npos) return std::nullopt;
    line = trim(line.substr(end));
    if (!contains("|+~-", line.substr(0, 1))) return std::nullopt;
    return line.substr(std::min(line.find_first_not_of("|+~-/ \t"), line.size()));
}

bool only_points_at_code(std::string_view line) {
    return trim(line).starts_with('|') || line.find_first_not_of(" \t^~") == npos;
}

/// GHC goes on to quote each expression and statement around the faulty one.
bool starts_context(std::string_view line) {
    line = trim(line);
    if (line.starts_with("• ")) line.remove_prefix(std::string_view("• ").size());
    return line.starts_with("In the ") || line.starts_with("In a ") || line.starts_with("In an ");
}

/// Words, and other characters one by one.
std::vector<std::string_view> pieces_of(std::string_view text) {
    const auto is_of_word = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_';
    };
    std::vector<std::string_view> pieces;
    while (!(text = trim(text)).empty()) {
        const auto size = std::ranges::find_if_not(text, is_of_word) - text.begin();
        pieces.push_back(text.substr(0, std::max<size_t>(1, static_cast<size_t>(size))));
        text.remove_prefix(pieces.back().size());
    }
    return pieces;
}

/// 0, 1 and truth values get no stand-ins, since code would not compile as before. So they are
/// masked where a message shows one beside what it stands beside in a provided file.
class KeptValues {
public:
    explicit KeptValues(const Files& blanked) {
        for (const auto& [path, text] : blanked) {
            if (!is_code(path)) continue;
            const std::vector<std::string_view> pieces = pieces_of(text);
            for (size_t at = 1; at < pieces.size(); ++at) {
                if (is_kept(pieces[at - 1]) || is_kept(pieces[at]))
                    pairs_.emplace(pieces[at - 1], pieces[at]);
            }
        }
    }

    std::string masked_in(std::string_view text) const {
        const std::vector<std::string_view> pieces = pieces_of(text);
        const auto ends_pair = [&](size_t at) {
            return at > 0 && at < pieces.size() && pairs_.contains({pieces[at - 1], pieces[at]});
        };
        std::string masked;
        size_t done = 0;
        for (size_t at = 0; at < pieces.size(); ++at) {
            const auto start = static_cast<size_t>(pieces[at].data() - text.data());
            const std::string_view before = text.substr(done, start - done);
            const bool is_quoted =
                before.ends_with("‘") || before.ends_with('`') || before.ends_with('\'');
            if (!is_kept(pieces[at]) || (!is_quoted && !ends_pair(at) && !ends_pair(at + 1)))
                continue;
            masked += fmt::format("{}…", before);
            done = start + pieces[at].size();
        }
        return masked + std::string(text.substr(done));
    }

private:
    std::set<std::pair<std::string_view, std::string_view>> pairs_;

    static bool is_kept(std::string_view word) {
        const std::string lower = in_lowercase(std::string(word));
        return word.starts_with('0') || lower == "1" || lower == "true" || lower == "false";
    }
};

class Concealer {
public:
    Concealer(const std::string& errors, const SourceSet& source, const Files& provided)
        : errors_(errors), source_(source), provided_(provided) {
        for (const std::string_view line : split_lines(errors)) {
            const Located at = locate(line);
            real_lines_.insert(fmt::format("{}{}", at.head, at.tail));
            real_forms_.insert(fmt::format("{}{}", at.head, without_values(at.tail)));
        }
    }

    std::string conceal(const std::function<Compiled(const SourceSet&)>& compile) {
        ValueBlanker blanker;
        const SourceSet blanked =
            with_provided([&](const std::string& path, const std::string& text) {
                return is_code(path) ? blanker.blank(text, syntax_of(path)) : "";
            });
        Words shown = real_lines_of(compile(blanked), blanked);
        const auto blamed = first_own_place();
        const auto tells_of_it = [&](const Words& lines) {
            return std::ranges::any_of(lines, [&](const std::string& line) {
                const Located at = locate(line);
                return at.line == blamed->line && at.file == fs::path(blamed->path).filename();
            });
        };
        if (blamed && !tells_of_it(shown)) {
            SourceSet alone = with_provided([](const auto&, const auto&) { return ""; });
            if (alone.code.contains(blamed->path)) alone.entry = blamed->path;
            Words lines = real_lines_of(compile(alone), alone);
            if (!tells_of_it(lines))
                lines = {fmt::format("{}:{}: the compiler objects to this line\n    {}",
                                     blamed->path, blamed->line, blamed->text)};
            shown = std::move(lines);
        }
        // First, because a long message is cut.
        shown.insert(
            shown.begin(),
            shown.empty()
                ? "It does not compile with the provided files, which are not quoted because the "
                  "suite hides cases. Check your names and signatures against the assignment."
                : "The provided files are not quoted, because the suite hides cases.");
        return join(shown, "\n");
    }

private:
    struct Place {
        std::string path;
        size_t line;
        std::string_view text;
    };

    const std::string& errors_;
    const SourceSet& source_;
    const Files& provided_;
    std::set<std::string> real_lines_;
    std::set<std::string> real_forms_;

    SourceSet with_provided(
        const std::function<std::string(const std::string&, const std::string&)>& change) const {
        SourceSet changed = source_;
        for (auto& [path, text] : changed.files) {
            if (!provided_.contains(path)) continue;
            if (is_tool(path)) {
                if (is_script(path, text)) text = blank_script(path, text);
                continue;
            }
            text = change(path, text);
            changed.recoded.erase(path);
        }
        return changed;
    }

    std::optional<Place> first_own_place() const {
        for (const std::string_view line : split_lines(errors_)) {
            const Located at = locate(line);
            if (at.line == 0 || contains(at.head, " from ")) continue;
            for (const auto& [path, text] : source_.files) {
                if (provided_.contains(path) || fs::path(path).filename() != at.file) continue;
                const std::vector<std::string_view> lines = split_lines(text);
                constexpr size_t longest_quoted = 200;
                if (at.line <= lines.size())
                    return Place{path, at.line, cut_utf8(trim(lines[at.line - 1]), longest_quoted)};
            }
        }
        return std::nullopt;
    }

    bool is_own_code(std::string_view code) const {
        return std::ranges::any_of(source_.files, [&](const auto& file) {
            return !provided_.contains(file.first) && contains(file.second, code);
        });
    }

    /// GCC names the function that an error lies in, and a test's name may hold its data.
    bool names_provided_function(std::string_view line) const {
        const fs::path file = line.substr(0, line.find(": In "));
        return file != line && is_provided(file.filename().string());
    }

    bool is_provided(std::string_view file_name) const {
        return std::ranges::any_of(provided_, [&](const auto& given) {
            return fs::path(given.first).filename() == file_name;
        });
    }

    /// What a provided script prints of itself, by `echo` or `set -x`.
    bool echoes_script(std::string_view line) const {
        return !trim(line).empty() && std::ranges::any_of(provided_, [&](const auto& file) {
            return is_script(file.first, file.second) &&
                   (line.starts_with('+') || contains(file.second, trim(line)));
        });
    }

    /// Those that the real compile gave too, but for its values, and that quote no provided line.
    Words real_lines_of(const Compiled& compiled, const SourceSet& changed) const {
        Files given = provided_;
        for (auto& [path, text] : given)
            text = changed.files.contains(path) ? changed.files.at(path) : "";
        const ProvidedLines provided_lines(given, changed.files);
        const std::string errors = compiled.errors.value_or("");
        Words lines;
        const KeptValues kept_values(given);
        bool was_kept = false;
        bool is_about_provided = false;
        bool is_context = false;
        for (const std::string_view line : split_lines(errors)) {
            const Located at = locate(line);
            const std::string form = fmt::format("{}{}", at.head, without_values(at.tail));
            const auto code = code_in_margin(line);
            if (at.line != 0) is_about_provided = is_provided(at.file);
            is_context = is_about_provided && at.line == 0 && (is_context || starts_context(line));
            const bool is_kept = real_forms_.contains(form) && !is_context &&
                                 !echoes_script(line) && provided_lines.find_in(line) == npos &&
                                 !names_provided_function(line) && (!code || is_own_code(*code)) &&
                                 (was_kept || !only_points_at_code(line));
            const bool is_exact = real_lines_.contains(fmt::format("{}{}", at.head, at.tail));
            if (is_kept) {
                const std::string tail = is_exact ? std::string(at.tail) : without_values(at.tail);
                const bool is_own = code || (at.line == 0 && is_own_code(trim(line)));
                lines.push_back(fmt::format(
                    "{}{}", is_exact ? line.substr(0, line.size() - at.tail.size()) : at.head,
                    is_own ? tail : kept_values.masked_in(tail)));
            }
            was_kept = is_kept;
        }
        return lines;
    }
};

}  // namespace

ProvidedLines::ProvidedLines(const Files& provided, const Files& all) {
    const auto start_of = [](std::string_view line) {
        return std::string(trim(line).substr(0, compared_bytes));
    };
    for (const auto& [path, text] : provided) {
        if (!is_code(path)) continue;
        for (const std::string_view line : split_lines(text)) {
            if (trim(line).size() >= shortest_line) starts_.insert(start_of(line));
        }
    }
    for (const auto& [path, text] : all) {
        if (provided.contains(path) || !is_code(path)) continue;
        for (const std::string_view line : split_lines(text)) starts_.erase(start_of(line));
    }
}

size_t ProvidedLines::find_in(std::string_view line) const {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    for (size_t at = line.find_first_not_of(" \t"); at != npos;
         at = line.find_first_not_of(" \t", line.find_first_of(" \t", at))) {
        if (starts_.contains(std::string(line.substr(at, compared_bytes)))) return at;
    }
    return npos;
}

std::string ProvidedLines::removed_from(std::string_view text) const {
    Words lines;
    for (const std::string_view line : split_lines(text)) {
        const size_t at = find_in(line);
        lines.push_back(
            fmt::format("{}{}", line.substr(0, at), at == npos ? "" : "(a provided line)"));
    }
    return join(lines, "\n") + (text.ends_with('\n') ? "\n" : "");
}

std::string errors_without_provided_text(const std::string& errors, const SourceSet& source,
                                         const Files& provided,
                                         const std::function<Compiled(const SourceSet&)>& compile) {
    return provided.empty() ? errors : Concealer(errors, source, provided).conceal(compile);
}

}  // namespace grader
