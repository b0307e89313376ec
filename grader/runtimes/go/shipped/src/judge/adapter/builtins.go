package main

import (
	"go/ast"
	"runtime"
	"strings"
)

const extremeTemplate = `func NAME[T_ ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
	~uintptr | ~float32 | ~float64 | ~string](best T_, others ...T_) T_ {
	for _, other := range others {
		if other BEATS best || other != other {
			best = other
		}
	}
	return best
}
`

// missingBuiltins defines min and max, which the sites have and Go before 1.21 lacks.
func missingBuiltins(declared map[string]*ast.Object) (text string) {
	isOld := false
	for _, version := range []string{"go1.18", "go1.19", "go1.20"} {
		isOld = isOld || strings.HasPrefix(runtime.Version(), version)
	}
	for _, builtin := range [][2]string{{"min", "<"}, {"max", ">"}} {
		if isOld && declared[builtin[0]] == nil {
			text += strings.NewReplacer("NAME", builtin[0], "BEATS", builtin[1]).Replace(extremeTemplate)
		}
	}
	return text
}
