package main

var total int

func solution(numbers []int) int {
	for _, number := range numbers {
		total += number
	}
	return total
}
