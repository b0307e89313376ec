#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "os/error.hpp"
#include "os/lists.hpp"
#include "problems/ricochet/climb.hpp"
#include "problems/ricochet/parts.hpp"
#include "text/strings.hpp"

namespace grader::ricochet {
namespace {

struct Order {
    Shape shape;
    int climbing_steps;
    Random& random;
};

Cell any_cell(const Order& order) {
    return {order.random.below(order.shape.rows), order.random.below(order.shape.columns)};
}

/// A corner, or a cell on one of the four sides.
Cell rim_cell(const Order& order) {
    Cell cell = any_cell(order);
    const int sides = order.random.below(3);
    if (sides != 0) cell.row = order.random.chance(50) ? 0 : order.shape.rows - 1;
    if (sides != 1) cell.column = order.random.chance(50) ? 0 : order.shape.columns - 1;
    return cell;
}

Board scatter_walls(const Order& order, int percent) {
    Board board = filled_board(order.shape, '.');
    for (std::string& row : board) {
        for (char& cell : row) cell = order.random.chance(percent) ? 'D' : '.';
    }
    return board;
}

Board with_pieces(Board board, const Order& order, Cell (*choose)(const Order&)) {
    const Cell robot = choose(order);
    Cell goal = robot;
    while (goal == robot) goal = choose(order);
    at(board, robot) = 'R';
    at(board, goal) = 'G';
    return board;
}

/// Moves the goal to one of the farther cells where the robot can stop and that `suits`.
template <class Predicate>
bool make_reachable(Board& board, Random& random, Predicate suits) {
    std::vector<Stop> stops = survey(board);
    std::erase_if(stops, [&](const Stop& stop) { return stop.moves == 0 || !suits(stop.cell); });
    if (stops.empty()) return false;
    stops.erase(stops.begin(), stops.begin() + static_cast<ptrdiff_t>(stops.size() / 2));
    at(board, find_cell(board, 'G')) = '.';
    at(board, random.pick(stops).cell) = 'G';
    return true;
}

bool make_reachable(Board& board, Random& random) {
    return make_reachable(board, random, [](Cell) { return true; });
}

template <int LeastPercent, int MostPercent>
Board random_board(const Order& order) {
    const int percent = order.random.between(LeastPercent, MostPercent);
    return with_pieces(scatter_walls(order, percent), order, any_cell);
}

Board reachable_board(const Order& order) {
    while (true) {
        Board board = random_board<5, 35>(order);
        if (make_reachable(board, order.random)) return board;
    }
}

Board edge_board(const Order& order) {
    const int percent = order.random.between(0, 25);
    Board board = with_pieces(scatter_walls(order, percent), order, rim_cell);
    const auto is_on_rim = [&](Cell cell) {
        return cell.row % (order.shape.rows - 1) == 0 ||
               cell.column % (order.shape.columns - 1) == 0;
    };
    if (order.random.chance(75)) make_reachable(board, order.random, is_on_rim);
    return board;
}

Board mostly_reachable_board(const Order& order) {
    return order.random.chance(75) ? reachable_board(order) : random_board<0, 30>(order);
}

/// Corridors between the cells with even coordinates, dug depth first.
Board maze_board(const Order& order) {
    Board board = filled_board(order.shape, 'D');
    std::vector<Cell> dug{{0, 0}};
    std::vector<Cell> trail = dug;
    at(board, {0, 0}) = '.';
    while (!trail.empty()) {
        const Cell here = trail.back();
        std::vector<Cell> open;
        for (const Cell step : {Cell{-2, 0}, Cell{2, 0}, Cell{0, -2}, Cell{0, 2}}) {
            const Cell next{here.row + step.row, here.column + step.column};
            if (order.shape.holds(next) && at(board, next) == 'D') open.push_back(next);
        }
        if (open.empty()) {
            trail.pop_back();
            continue;
        }
        const Cell next = order.random.pick(open);
        at(board, next) = '.';
        at(board, {(here.row + next.row) / 2, (here.column + next.column) / 2}) = '.';
        trail.push_back(next);
        dug.push_back(next);
    }
    std::swap(dug.back(), dug[order.random.bits() % dug.size()]);
    at(board, dug.back()) = 'R';
    dug.pop_back();
    at(board, order.random.pick(dug)) = 'G';
    if (order.random.chance(75)) make_reachable(board, order.random);
    return board;
}

template <Board (*ClimbTo)(Shape, int, Random&)>
Board climbed_board(const Order& order) {
    return ClimbTo(order.shape, order.climbing_steps, order.random);
}

struct Kind {
    std::string_view name;
    Board (*make)(const Order&);
    /// Whether a side that is left open is the shortest or the longest, and nothing between.
    bool has_extreme_shape = false;
};

constexpr std::array<Kind, 10> kinds{{
    {"random", random_board<0, 50>},
    {"sparse", random_board<1, 8>},
    {"dense", random_board<35, 60>},
    {"reachable", reachable_board},
    {"maze", maze_board},
    {"edges", edge_board},
    {"shapes", mostly_reachable_board, true},
    {"long-answer", climbed_board<climb_to_long_answer>},
    {"many-paths", climbed_board<climb_to_many_paths>},
    {"wide-search", climbed_board<climb_to_wide_search>},
}};

int choose_side(const char* name, std::optional<int64_t> given, int longest, const Kind& kind,
                Random& random) {
    if (given && (*given < min_side || *given > max_side)) {
        throw InputError(
            fmt::format("a board has {} to {} {}, not {}", min_side, max_side, name, *given));
    }
    if (given) return static_cast<int>(*given);
    if (kind.has_extreme_shape) return random.chance(50) ? min_side : longest;
    return random.between(min_side, longest);
}

}  // namespace

std::vector<std::string> board_kinds() {
    return transformed(kinds, [](const Kind& kind) { return std::string(kind.name); });
}

Board generate_board(const Recipe& recipe, Random& random) {
    const auto* kind = std::ranges::find(kinds, recipe.kind, &Kind::name);
    if (kind == kinds.end()) {
        throw InputError("unknown kind \"" + recipe.kind + "\"; the kinds are " +
                         join(board_kinds(), ", "));
    }
    const int longest = min_side + static_cast<int>(recipe.scale * (max_side - min_side));
    const Shape shape{choose_side("rows", recipe.rows, longest, *kind, random),
                      choose_side("columns", recipe.columns, longest, *kind, random)};
    constexpr int most_steps = 30'000;
    const int steps = std::min(most_steps, 100 * shape.area());
    return kind->make({shape, static_cast<int>(recipe.effort * steps), random});
}

}  // namespace grader::ricochet
