#include "problems/ricochet/ricochet.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "os/lists.hpp"
#include "problems/ricochet/parts.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace ricochet {
namespace {

Board to_board(const Array& arguments) {
    Board board;
    for (const Value& row : Items(arguments.at(0))) board.push_back(row.get<std::string>());
    return board;
}

Array to_arguments(const Board& board) {
    return {Value{to_array(board)}};
}

std::vector<std::string> board_faults(const Board& board) {
    std::vector<std::string> faults;
    const auto check_side = [&](size_t side, const char* line) {
        if (side >= min_side && side <= max_side) return;
        faults.push_back(fmt::format("has {}, but must have {} to {}", count_of(side, line),
                                     min_side, max_side));
    };
    check_side(board.size(), "row");
    if (!board.empty()) check_side(board[0].size(), "column");
    for (size_t row = 0; row < board.size(); ++row) {
        const size_t stray = board[row].find_first_not_of(".DRG");
        if (stray != std::string::npos) {
            const std::string_view from_stray = std::string_view(board[row]).substr(stray);
            std::string_view rest = from_stray;
            take_code_point(rest);
            faults.push_back(fmt::format(R"(row {}, column {} is "{}", not one of . D R G)",
                                         row + 1, stray + 1,
                                         from_stray.substr(0, from_stray.size() - rest.size())));
        } else if (board[row].size() != board[0].size()) {
            faults.push_back(fmt::format("is ragged: row {} has {}, and row 1 has {}", row + 1,
                                         count_of(board[row].size(), "column"), board[0].size()));
        }
    }
    for (const char piece : {'R', 'G'}) {
        ptrdiff_t count = 0;
        for (const std::string& row : board) count += std::count(row.begin(), row.end(), piece);
        if (count == 1) continue;
        faults.push_back(fmt::format("has {} {}, but must have exactly one",
                                     count == 0 ? "no" : std::to_string(count), piece));
    }
    return faults;
}

class Ricochet final : public Problem {
public:
    std::string_view name() const override { return "ricochet"; }
    const Signature& signature() const override { return signature_; }

    std::vector<BrokenRule> validate(const Array& arguments) const override {
        const auto of_board = [](const std::string& fault) { return BrokenRule{"board", fault}; };
        return transformed(board_faults(to_board(arguments)), of_board);
    }

    Value solve(const Array& arguments) const override {
        return {int64_t{fewest_moves(to_board(arguments))}};
    }

    Drawing draw(const Array& arguments) const override { return draw_board(to_board(arguments)); }

    std::vector<std::string> kinds() const override { return board_kinds(); }

    Array generate(const Recipe& recipe, Random& random) const override {
        return to_arguments(generate_board(recipe, random));
    }

    void shrink(const Array& arguments, const Offer& offer) const override {
        offer_simpler_boards(to_board(arguments),
                             [&](const Board& board) { return offer(to_arguments(board)); });
    }

private:
    Signature signature_{"solution", {{"board", Type::array_of(Scalar::string)}}, {Scalar::int32}};
};

}  // namespace
}  // namespace ricochet

const Problem& ricochet_problem() {
    static const ricochet::Ricochet problem;
    return problem;
}

}  // namespace grader
