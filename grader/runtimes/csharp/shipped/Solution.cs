public class Solution {
    private static int total;

    public int solution(int[] numbers) {
        foreach (int number in numbers) total += number;
        return total;
    }
}
