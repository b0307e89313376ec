#include "result/sources.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "os/lists.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

constexpr size_t max_kept_source_bytes = 32 * kibibyte;
constexpr size_t max_kept_sources = 10;
/// Less of a file would not be worth reading.
constexpr size_t least_excerpt_bytes = 2 * kibibyte;

/// `before` is a message up to a file's name. A tool may give more of the path, or less.
bool could_lead_to(std::string_view before, const fs::path& file) {
    const std::string_view word = before.substr(before.find_last_of(" \t\n\"'`‘([<@:") + 1);
    if (file.has_parent_path() && before.ends_with((file.parent_path() / "").native())) return true;
    if (!word.empty() && !word.ends_with('/')) return false;
    if (word.starts_with("/usr/") || contains(word, "-packages/") || contains(word, "_modules/"))
        return false;
    const std::string named = "/" + std::string(word.substr(word.starts_with("./") ? 2 : 0));
    const std::string own = ("/" / file.parent_path() / "").string();
    return named.ends_with(own) || own.ends_with(named);
}

/// Takes what follows a file's name. Gives 0 unless that is a line.
size_t take_line_number(re2::StringPiece& rest, const SourceText& source) {
    static const RE2 line(R"((?::|:line |"?, line |\()(\d{1,9}))");
    static const RE2 in_cell(R"("?, cell (\d{1,9}), line (\d{1,9}))");
    size_t number = 0;
    size_t cell = 0;
    if (!RE2::Consume(&rest, in_cell, &cell, &number))
        return RE2::Consume(&rest, line, &number) ? number : 0;
    const auto start = std::ranges::find(source.cells, cell, &CellStart::number);
    return start == source.cells.end() ? 0 : start->line + number - 1;
}

void name_cells(std::string& text, const std::vector<SourceText>& sources) {
    const std::vector<SourcePlace> places = places_in(text, sources);
    for (size_t index = places.size(); index-- > 0;) {
        const SourcePlace& place = places[index];
        const SourceText& source = sources[place.file];
        const auto next = std::ranges::upper_bound(source.cells, place.line, {}, &CellStart::line);
        if (next == source.cells.begin()) continue;
        const size_t size = place.end - place.start;
        text.replace(
            place.start, size,
            fmt::format("{}{}, cell {}, line {}", fs::path(source.path).filename().string(),
                        contains(text.substr(place.start, size), "\"") ? "\"" : "",
                        (next - 1)->number, place.line - (next - 1)->line + 1));
    }
}

/// Keeps whole lines around `line`.
void cut_source(SourceText& source, size_t line, size_t room) {
    const std::vector<std::string_view> lines = split_lines(source.text);
    size_t first = std::clamp<size_t>(line, 1, lines.size()) - 1;
    size_t end = first + 1;
    const auto offset = [&](size_t index) {
        return index < lines.size() ? static_cast<size_t>(lines[index].data() - source.text.data())
                                    : source.text.size();
    };
    for (size_t count = 0; count != end - first;) {
        count = end - first;
        if (first > 0 && offset(end) - offset(first - 1) <= room) --first;
        if (end < lines.size() && offset(end + 1) - offset(first) <= room) ++end;
    }
    source.first_line = first + 1;
    source.lines_after = lines.size() - end;
    source.text =
        std::string(cut_utf8(source.text.substr(offset(first), offset(end) - offset(first)), room));
    std::erase_if(source.cells, [&](const CellStart& cell) { return cell.line > end + 1; });
    const auto next = std::ranges::upper_bound(source.cells, first + 1, {}, &CellStart::line);
    if (next != source.cells.begin()) source.cells.erase(source.cells.begin(), next - 1);
}

}  // namespace

std::vector<SourcePlace> places_in(std::string_view text, const std::vector<SourceText>& sources) {
    static const RE2 remark(R"([\d,:)]* (?i:warning|note|hint)\b)");
    std::map<size_t, SourcePlace> by_end;
    for (size_t file = 0; file < sources.size(); ++file) {
        const SourceText& source = sources[file];
        for (const fs::path& path : {fs::path(source.path), fs::path(source.script)}) {
            const std::string name = path.filename();
            for (size_t at = text.find(name); !name.empty() && at != std::string_view::npos;
                 at = text.find(name, at + name.size())) {
                re2::StringPiece rest(text.data() + at + name.size(),
                                      text.size() - at - name.size());
                const size_t line = take_line_number(rest, source);
                if (line == 0 || !could_lead_to(text.substr(0, at), path)) continue;
                const size_t end = text.size() - rest.size();
                const SourcePlace place{file, line, at, end, RE2::Consume(&rest, remark)};
                // Of two files with one name, that whose whole path is given.
                if (!by_end.emplace(end, place).second && path.has_parent_path() &&
                    text.substr(0, at + name.size()).ends_with(path.native()))
                    by_end[end] = place;
            }
        }
    }
    return transformed(by_end, [](const auto& place) { return place.second; });
}

std::vector<SourcePlace> faulty_places(const SolutionResult& solution, const CaseResult* test) {
    if (test != nullptr && test->message.empty() && test->err.empty()) return {};
    std::vector<SourcePlace> places = places_in(
        test != nullptr ? test->message + "\n" + test->err : solution.message, solution.sources);
    std::erase_if(places, [](const SourcePlace& place) { return place.is_remark; });
    return places;
}

void keep_sources(SolutionResult& solution, OwnCode code) {
    const size_t used = code.used.size();
    solution.sources = std::move(code.used);
    append(solution.sources, code.others);
    std::vector<SourcePlace> wanted = faulty_places(solution, nullptr);
    const bool has_notebook = std::ranges::any_of(
        solution.sources, [](const SourceText& source) { return !source.cells.empty(); });
    if (has_notebook) name_cells(solution.message, solution.sources);
    for (CaseResult& test : solution.cases) {
        append(wanted, faulty_places(solution, &test));
        if (!has_notebook) continue;
        name_cells(test.message, solution.sources);
        if (test.team_message) name_cells(*test.team_message, solution.sources);
    }
    for (size_t file = 0; file < used; ++file) wanted.push_back({file, 1});

    std::vector<SourceText> all = std::exchange(solution.sources, {});
    std::set<size_t> taken;
    size_t room = max_kept_source_bytes;
    for (const SourcePlace& place : wanted) {
        SourceText& source = all[place.file];
        if (!taken.insert(place.file).second || source.text.empty() ||
            std::min(source.text.size(), least_excerpt_bytes) > room)
            continue;
        if (source.text.size() > room) cut_source(source, place.line, room);
        room -= source.text.size();
        solution.sources.push_back(std::move(source));
        if (solution.sources.size() == max_kept_sources) break;
    }
}

}  // namespace grader
