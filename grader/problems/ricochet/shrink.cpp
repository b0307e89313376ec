#include <algorithm>

#include "problems/ricochet/parts.hpp"

namespace grader::ricochet {
namespace {

using BoardOffer = std::function<bool(const Board&)>;

Board transposed(const Board& board) {
    Board result(board[0].size(), std::string(board.size(), '.'));
    for (size_t row = 0; row < board.size(); ++row) {
        for (size_t column = 0; column < result.size(); ++column)
            result[column][row] = board[row][column];
    }
    return result;
}

/// A piece in a dropped row moves to the nearest row that stays. False if the two pieces collide.
bool drop_rows(Board& board, int first, int count) {
    std::array<Cell, 2> pieces{find_cell(board, 'R'), find_cell(board, 'G')};
    board.erase(board.begin() + first, board.begin() + first + count);
    for (Cell& piece : pieces) {
        if (piece.row >= first) piece.row = std::max(first, piece.row - count);
        piece.row = std::min(piece.row, static_cast<int>(board.size()) - 1);
    }
    at(board, pieces[0]) = 'R';
    at(board, pieces[1]) = 'G';
    return pieces[0] != pieces[1];
}

bool offer_fewer_rows(const Board& board, int count, const BoardOffer& offer) {
    const int rows = shape_of(board).rows;
    for (int first = 0; rows - count >= min_side && first + count <= rows;
         first += (count + 1) / 2) {
        Board smaller = board;
        if (drop_rows(smaller, first, count) && offer(smaller)) return true;
    }
    return false;
}

bool offer_fewer_lines(const Board& board, int count, const BoardOffer& offer) {
    return offer_fewer_rows(board, count, offer) ||
           offer_fewer_rows(transposed(board), count,
                            [&](const Board& smaller) { return offer(transposed(smaller)); });
}

std::vector<Cell> cells_holding(Board board, char symbol) {
    std::vector<Cell> cells;
    const Shape shape = shape_of(board);
    for (int index = 0; index < shape.area(); ++index) {
        const Cell cell{index / shape.columns, index % shape.columns};
        if (at(board, cell) == symbol) cells.push_back(cell);
    }
    return cells;
}

Board with_piece_at(Board board, char piece, Cell cell) {
    at(board, find_cell(board, piece)) = '.';
    at(board, cell) = piece;
    return board;
}

bool offer_fewer_walls(const Board& board, const BoardOffer& offer) {
    const std::vector<Cell> walls = cells_holding(board, 'D');
    return offer_each_range(walls.size(), [&](size_t first, size_t count) {
        Board clearer = board;
        for (size_t index = first; index < first + count; ++index) at(clearer, walls[index]) = '.';
        return offer(clearer);
    });
}

/// Offers `board` with either piece on each free cell, or only on those before where it stands.
bool offer_moved_pieces(const Board& board, bool only_earlier, const BoardOffer& offer) {
    for (const char piece : {'R', 'G'}) {
        const Cell from = find_cell(board, piece);
        for (const Cell cell : cells_holding(board, '.')) {
            if (only_earlier && std::pair(cell.row, cell.column) > std::pair(from.row, from.column))
                break;
            if (offer(with_piece_at(board, piece, cell))) return true;
        }
    }
    return false;
}

bool offer_one_more_or_less_wall(const Board& board, const BoardOffer& offer) {
    for (const auto& [from, to] : {std::pair{'.', 'D'}, std::pair{'D', '.'}}) {
        for (const Cell cell : cells_holding(board, from)) {
            Board changed = board;
            at(changed, cell) = to;
            if (offer(changed)) return true;
        }
    }
    return false;
}

}  // namespace

void offer_simpler_boards(const Board& board, const BoardOffer& offer) {
    const Shape shape = shape_of(board);
    for (int count = std::max(shape.rows, shape.columns) / 2; count > 0; count /= 2) {
        if (offer_fewer_lines(board, count, offer)) return;
    }
    if (offer_fewer_walls(board, offer) || offer_moved_pieces(board, true, offer)) return;

    // No single change helps. Dropping a line often does, together with one repair.
    constexpr int largest_repaired_area = 400;
    if (shape.area() > largest_repaired_area) return;
    offer_fewer_lines(board, 1, [&](const Board& smaller) {
        return offer_moved_pieces(smaller, false, offer) ||
               offer_one_more_or_less_wall(smaller, offer);
    });
}

}  // namespace grader::ricochet
