#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "problems/ricochet/parts.hpp"
#include "text/display.hpp"

namespace grader::ricochet {
namespace {

CellRole role_of(char symbol) {
    if (symbol == 'R') return CellRole::start;
    if (symbol == 'G') return CellRole::target;
    return symbol == 'D' ? CellRole::obstacle : CellRole::empty;
}

/// Never covers the robot, the goal or a stop. Trails that meet become a crossing.
void mark(Drawing& drawing, Cell cell, char symbol, CellRole role) {
    DrawnCell& drawn =
        drawing.rows[static_cast<size_t>(cell.row)][static_cast<size_t>(cell.column)];
    if (drawn.role != CellRole::empty && drawn.role != CellRole::trail) return;
    const bool crosses = drawn.role == CellRole::trail && role == CellRole::trail;
    drawn = {std::string(1, crosses ? '+' : symbol), role};
}

void draw_move(Drawing& drawing, Cell from, const Stop& stop) {
    struct Heading {
        const char* name;
        char arrow;
        Cell step;
    };
    const Cell to = stop.cell;
    Heading heading{"right", '>', {0, 1}};
    if (to.column < from.column) heading = {"left", '<', {0, -1}};
    if (to.row < from.row) heading = {"up", '^', {-1, 0}};
    if (to.row > from.row) heading = {"down", 'v', {1, 0}};
    for (Cell cell = from; cell != to;
         cell = {cell.row + heading.step.row, cell.column + heading.step.column}) {
        mark(drawing, cell, heading.arrow, CellRole::trail);
    }
    mark(drawing, to, static_cast<char>('0' + stop.moves % 10), CellRole::stop);
    drawing.steps.push_back(
        fmt::format("{} to row {}, col {}", heading.name, to.row + 1, to.column + 1));
}

}  // namespace

Drawing draw_board(const Board& board) {
    Drawing drawing;
    drawing.unmarked = board;
    for (const std::string& row : board) {
        auto& cells = drawing.rows.emplace_back();
        for (const char symbol : row) cells.push_back({std::string(1, symbol), role_of(symbol)});
    }
    const std::vector<Stop> stops = survey(board);
    const auto arrival = std::ranges::find(stops, find_cell(board, 'G'), &Stop::cell);
    if (arrival == stops.end()) {
        for (const Stop& stop : stops) mark(drawing, stop.cell, 'o', CellRole::stop);
        drawing.caption =
            fmt::format("The robot cannot stop on G. It can stop on {} besides R, marked o.",
                        count_of(stops.size() - 1, "cell"));
        return drawing;
    }
    std::vector<const Stop*> path;
    for (const Stop* stop = &*arrival; stop->moves > 0; stop = &stops[stop->previous])
        path.push_back(stop);
    for (auto stop = path.rbegin(); stop != path.rend(); ++stop) {
        draw_move(drawing, stops[(*stop)->previous].cell, **stop);
    }
    drawing.caption = fmt::format(
        "A shortest path takes {}. Each stop shows its number{}:", count_of(path.size(), "move"),
        path.size() > 10 ? "'s last digit" : "");
    return drawing;
}

}  // namespace grader::ricochet
