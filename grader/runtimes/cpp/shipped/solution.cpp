#include <string>  // Unused, but it reaches the C library's and the kernel's headers.
#include <vector>

int total = 0;

int solution(const std::vector<int>& numbers) {
    for (const int number : numbers) total += number;
    return total;
}
