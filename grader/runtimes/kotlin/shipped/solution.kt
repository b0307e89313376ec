private var total = 0

class Solution {
    fun solution(numbers: IntArray): Int {
        total += numbers.sum()
        return total
    }
}
