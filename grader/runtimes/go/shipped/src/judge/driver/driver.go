// Package driver answers one request of the judge, as launch/inside/protocol.hpp describes. It is a
// package of its own, so that no name of a solution can clash with it.
package driver

import (
	"encoding/binary"
	"io"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"time"

	_ "judge/memory"
)

const (
	requestFd = 3
	replyFd   = 4

	replyReady    = 'R'
	replyAnswer   = 'A'
	replyError    = 'E'
	replyUnusable = 'U'
)

// Function is something of the solution's that bears one of the wanted names.
type Function struct {
	Name  string
	Value any
}

// Solution is what the adapter found in the solution's files.
type Solution struct {
	// Functions may be the suite's function, or the constructor of its class.
	Functions []Function
	// Methods are those of every type that bear a wanted name.
	Methods []Method
	// Nodes has a nil pointer for each class in GRADER_NODES.
	Nodes []any
}

// Serve calls the first of the functions that fits the suite, and ends the process.
func Serve(solution Solution) {
	request := readRequest()
	learnNodeClasses(solution.Nodes)
	wanted := signature{name: os.Args[1], returns: os.Args[2], parameters: os.Args[3:]}
	function := choose(solution.Functions, wanted, "function", os.Getenv("GRADER_SIGNATURE"))
	openRequest(&request)
	arguments := readArguments(&request, function)
	defer reportPanic(func() string { return "" })
	returned := call(function, arguments)
	var answer writer
	if result, err := strconv.Atoi(os.Getenv("GRADER_RESULT")); err == nil {
		answer.array(2)
		answer.write(returned, wanted.returns)
		answer.write(arguments[result], wanted.parameters[result])
	} else {
		answer.write(returned, wanted.returns)
	}
	answerNodes.writeRows()
	replyWithAnswer(answer)
}

// openRequest reads as far as the first argument or call, and gives the number of those.
func openRequest(request *reader) int {
	if len(*request) == 0 {
		replyWithText(replyReady, "")
	}
	count := request.number()
	if len(nodeClasses) == 0 {
		return count
	}
	readNodes(request)
	return count - 1
}

func replyWithAnswer(answer writer) {
	if len(nodeClasses) == 0 {
		reply(replyAnswer, timeInSolution, answer)
	}
	var start writer
	start.array(2)
	answer.array(answerNodes.count)
	reply(replyAnswer, timeInSolution, start, answer, answerNodes.rows)
}

func reportPanic(prefix func() string) {
	message := prefix() + "panic"
	switch cause := recover().(type) {
	case error:
		message += ": " + cause.Error()
	case interface{ String() string }:
		message += ": " + cause.String()
	default:
		message += ": " + describe(reflect.ValueOf(cause))
	}
	const mostCalls = 16
	addresses := make([]uintptr, mostCalls)
	frames := runtime.CallersFrames(addresses[:runtime.Callers(0, addresses)])
	for more, last := true, ""; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		place := "\n  at " + frame.File + ":" + strconv.Itoa(frame.Line) + " in " + strings.TrimPrefix(frame.Function, "main.")
		if strings.HasPrefix(frame.Function, "main.") && frame.Function != "main.main" && place != last {
			message += place
			last = place
		}
	}
	replyWithText(replyError, message)
}

func readRequest() reader {
	file := os.NewFile(requestFd, "request")
	var size [4]byte
	_, err := io.ReadFull(file, size[:])
	check(err)
	request := make(reader, binary.LittleEndian.Uint32(size[:]))
	_, err = io.ReadFull(file, request)
	check(err)
	return request
}

func replyWithText(kind byte, text string) {
	var value writer
	value.text(tagString, strings.ToValidUTF8(text, "\uFFFD"))
	reply(kind, 0, value)
}

func reply(kind byte, spent time.Duration, parts ...writer) {
	const headerBytes = 10
	size := headerBytes
	for _, part := range parts {
		size += len(part)
	}
	var header writer
	header.number(uint64(size), 4)
	header = append(header, kind, 0)
	header.number(uint64(spent), 8)
	file := os.NewFile(replyFd, "reply")
	for _, part := range append([]writer{header}, parts...) {
		_, err := file.Write(part)
		check(err)
	}
	os.Exit(0)
}

func check(err error) {
	if err != nil {
		println(err.Error())
		os.Exit(1)
	}
}
