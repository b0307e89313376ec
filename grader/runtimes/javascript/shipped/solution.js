let total = 0;

/** @param {number[]} numbers */
function solution(numbers) {
  for (const number of numbers) total += number;
  return total;
}

module.exports = solution;
