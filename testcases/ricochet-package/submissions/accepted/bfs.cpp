#include <iostream>
#include <queue>
#include <string>
#include <vector>

int main() {
    int rows = 0;
    int columns = 0;
    std::cin >> rows >> columns;
    std::string cells;
    for (std::string row; std::cin >> row;) cells += row;
    const auto is_free = [&](int y, int x) {
        return y >= 0 && y < rows && x >= 0 && x < columns && cells[y * columns + x] != 'D';
    };
    std::vector<int> moves(cells.size(), -1);
    std::queue<int> stops;
    stops.push(static_cast<int>(cells.find('R')));
    for (moves[stops.front()] = 0; !stops.empty(); stops.pop()) {
        for (const auto& [dy, dx] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            int y = stops.front() / columns;
            int x = stops.front() % columns;
            while (is_free(y + dy, x + dx)) y += dy, x += dx;
            if (moves[y * columns + x] >= 0) continue;
            moves[y * columns + x] = moves[stops.front()] + 1;
            stops.push(y * columns + x);
        }
    }
    std::cout << moves[cells.find('G')] << '\n';
}
