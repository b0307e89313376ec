// The search behind both the judge's answers and the `reference` solver. It needs only the
// standard library, so that a plugin can include it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace grader::ricochet {

using Board = std::vector<std::string>;

struct Cell {
    int row = 0;
    int column = 0;

    bool operator==(const Cell&) const = default;
};

/// The first cell that holds `symbol`. There must be one.
inline Cell find_cell(const Board& board, char symbol) {
    for (size_t row = 0;; ++row) {
        const size_t column = board.at(row).find(symbol);
        if (column != std::string::npos) return {static_cast<int>(row), static_cast<int>(column)};
    }
}

/// Lines of one bit a cell, laid end to end with a set bit before, between and after them.
class BitLines {
public:
    BitLines(size_t lines, size_t length)
        : stride_(length + 1), words_((lines * stride_ + 1) / 64 + 2) {
        for (size_t line = 0; line <= lines; ++line) flip_bits(line * stride_, 1);
    }

    size_t position(int line, int offset) const {
        return static_cast<size_t>(line) * stride_ + static_cast<size_t>(offset) + 1;
    }

    void flip(size_t at) { words_[at / 64] ^= uint64_t{1} << (at % 64); }

    /// Returns whether it was clear.
    bool set(size_t at) {
        const uint64_t word = words_[at / 64];
        words_[at / 64] = word | uint64_t{1} << (at % 64);
        return (word >> (at % 64) & 1U) == 0;
    }

    void flip_bits(size_t at, uint64_t bits) {
        words_[at / 64] ^= bits << (at % 64);
        words_[at / 64 + 1] ^= bits >> 1U >> (63 - at % 64);
    }

    bool is_set(size_t at) const { return (words_[at / 64] >> (at % 64) & 1U) != 0; }

    /// How many clear bits follow the clear bit `at`.
    int clear_after(size_t at) const {
        size_t word = at / 64;
        uint64_t bits = words_[word] >> (at % 64) << (at % 64);
        while (bits == 0) bits = words_[++word];
        return static_cast<int>(word * 64 - at) + std::countr_zero(bits) - 1;
    }

    int clear_before(size_t at) const {
        size_t word = at / 64;
        uint64_t bits = words_[word] << (63 - at % 64) >> (63 - at % 64);
        while (bits == 0) bits = words_[--word];
        return static_cast<int>(at - word * 64) + std::countl_zero(bits) - 64;
    }

private:
    size_t stride_;
    std::vector<uint64_t> words_;
};

/// The walls by rows and again by columns, so that a slide is a search for the next set bit.
class Walls {
public:
    explicit Walls(const Board& board)
        : rows_(board.size(), board[0].size()), columns_(board[0].size(), board.size()) {
        for (int row = 0; row < static_cast<int>(board.size()); ++row) {
            const std::string& text = board[static_cast<size_t>(row)];
            for (size_t first = 0; first < text.size(); first += 64) {
                uint64_t walls = walls_from(text, first);
                rows_.flip_bits(rows_.position(row, static_cast<int>(first)), walls);
                for (; walls != 0; walls &= walls - 1) {
                    columns_.flip(
                        columns_.position(static_cast<int>(first) + std::countr_zero(walls), row));
                }
            }
        }
    }

    bool has_wall(Cell cell) const { return rows_.is_set(rows_.position(cell.row, cell.column)); }

    void toggle(Cell cell) {
        rows_.flip(rows_.position(cell.row, cell.column));
        columns_.flip(columns_.position(cell.column, cell.row));
    }

    /// Where the robot stops going up and down. It may be `from` itself.
    std::array<Cell, 2> vertical_stops(Cell from) const {
        const size_t at = columns_.position(from.column, from.row);
        return {{{from.row - columns_.clear_before(at), from.column},
                 {from.row + columns_.clear_after(at), from.column}}};
    }

    /// Left and right.
    std::array<Cell, 2> horizontal_stops(Cell from) const {
        const size_t at = rows_.position(from.row, from.column);
        return {{{from.row, from.column - rows_.clear_before(at)},
                 {from.row, from.column + rows_.clear_after(at)}}};
    }

private:
    BitLines rows_;
    BitLines columns_;

    /// A bit for each wall among the 64 cells from `first`, taken eight cells at a time.
    static uint64_t walls_from(const std::string& text, size_t first) {
        constexpr uint64_t low_bits = 0x0101010101010101;
        constexpr uint64_t gather_low_bits = 0x0102040810204080;
        const size_t count = std::min<size_t>(64, text.size() - first);
        uint64_t walls = 0;
        size_t done = 0;
        for (; done + 8 <= count; done += 8) {
            uint64_t cells = 0;
            std::memcpy(&cells, &text[first + done], 8);
            // Of the four symbols, only D has its second bit clear.
            walls |= ((~cells >> 1U & low_bits) * gather_low_bits >> 56U) << done;
        }
        for (; done < count; ++done)
            walls |= static_cast<uint64_t>(text[first + done] == 'D') << done;
        return walls;
    }
};

/// The stops at one distance from the start, which are to slide along one axis.
class Frontier {
public:
    const Cell* begin() const { return cells_.data(); }
    const Cell* end() const { return cells_.data() + size_; }
    size_t size() const { return size_; }

    void clear_for(size_t most) {
        if (cells_.size() <= most) cells_.resize(2 * most + 1);
        size_ = 0;
    }

    /// Without a branch, which no processor could predict.
    void add_if(bool is_wanted, Cell cell) {
        cells_[size_] = cell;
        size_ += is_wanted ? 1 : 0;
    }

private:
    std::vector<Cell> cells_;
    size_t size_ = 0;
};

/// The fewest moves that stop the robot on the goal, or -1.
[[gnu::flatten]] inline int fewest_moves(const Board& board) {
    const Walls walls(board);
    const Cell start = find_cell(board, 'R');
    const Cell goal = find_cell(board, 'G');
    BitLines seen(board.size(), board[0].size());
    const size_t goal_at = seen.position(goal.row, goal.column);
    const auto arrive = [&](Cell stop, Frontier& next) {
        next.add_if(seen.set(seen.position(stop.row, stop.column)), stop);
    };

    // A slide finds both ends of its line at once, so each stop goes on along the other axis only.
    // Each pair takes turns as this distance and the next.
    std::array<Frontier, 2> vertical;
    std::array<Frontier, 2> horizontal;
    for (Frontier* first : {vertical.data(), horizontal.data()}) {
        first->clear_for(1);
        first->add_if(true, start);
    }
    seen.set(seen.position(start.row, start.column));
    const auto advance = [&](Frontier& to_slide_vertically, Frontier& to_slide_horizontally,
                             Frontier& next_vertically, Frontier& next_horizontally) {
        next_horizontally.clear_for(2 * to_slide_vertically.size());
        next_vertically.clear_for(2 * to_slide_horizontally.size());
        for (const Cell from : to_slide_vertically) {
            const auto [up, down] = walls.vertical_stops(from);
            arrive(up, next_horizontally);
            arrive(down, next_horizontally);
        }
        for (const Cell from : to_slide_horizontally) {
            const auto [left, right] = walls.horizontal_stops(from);
            arrive(left, next_vertically);
            arrive(right, next_vertically);
        }
    };
    for (int moves = 1; vertical[0].size() + horizontal[0].size() > 0; moves += 2) {
        advance(vertical[0], horizontal[0], vertical[1], horizontal[1]);
        if (seen.is_set(goal_at)) return moves;
        advance(vertical[1], horizontal[1], vertical[0], horizontal[0]);
        if (seen.is_set(goal_at)) return moves + 1;
    }
    return -1;
}

}  // namespace grader::ricochet
