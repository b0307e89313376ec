total = 0


def solution(numbers: "list[int]") -> int:
    global total
    total += sum(numbers)
    return total
