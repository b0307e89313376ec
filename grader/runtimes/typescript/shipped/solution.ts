let total = 0;

export function solution(numbers: number[]): number {
  for (const number of numbers) total += number;
  return total;
}
