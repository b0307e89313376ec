// A border of walls makes every cell's neighbours safe to read.
#include <stdio.h>
#include <string.h>

enum { WIDTH = 102 };
static char cells[WIDTH * WIDTH];
static int visit[WIDTH * WIDTH];
static int stops[WIDTH * WIDTH];

int main(void) {
    int rows, columns, count = 0;
    memset(cells, 'D', sizeof cells);
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int y = 1; y <= rows; ++y) {
        for (int at = y * WIDTH + 1; at <= y * WIDTH + columns; ++at) {
            if (scanf(" %c", &cells[at]) != 1) return 1;
            if (cells[at] == 'R') stops[count++] = at, visit[at] = 1;
        }
    }
    int answer = -1;
    for (int next = 0; next < count; ++next) {
        const int steps[] = {1, -1, WIDTH, -WIDTH};
        if (cells[stops[next]] == 'G') answer = visit[stops[next]] - 1;
        for (int way = 0; way < 4; ++way) {
            int at = stops[next];
            while (cells[at + steps[way]] != 'D') at += steps[way];
            if (visit[at] == 0) visit[at] = visit[stops[next]] + 1, stops[count++] = at;
        }
    }
    printf("%d\n", answer);
}
