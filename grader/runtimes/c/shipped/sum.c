#include <stdio.h>

int main(void) {
    int left = 0;
    int right = 0;
    if (scanf("%d %d", &left, &right) != 2) return 1;
    printf("%d\n", left + right);
    return 0;
}
