#include <errno.h> /* Unused, but it reaches the kernel's headers. */
#include <stddef.h>

int total = 0;

int solution(const int numbers[], size_t numbers_len) {
    for (size_t index = 0; index < numbers_len; ++index) total += numbers[index];
    return total;
}
