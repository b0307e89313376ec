class Solution {
    private static int total;

    int solution(int[] numbers) {
        for (int number : numbers) {
            total += number;
        }
        return total;
    }
}
