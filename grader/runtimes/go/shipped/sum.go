package main

import "fmt"

func main() {
	var left, right int
	fmt.Scan(&left, &right)
	fmt.Println(left + right)
}
