// Package tests has package testing run one test, and replies to the judge.
// toolchain/commands/test_programs.hpp says what it is asked. An id is the program's number, a
// space, the package's folder with its slash, and the name of a test.
package tests

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"unsafe"

	_ "judge/memory"
)

const (
	replyFd     = 4
	replyAnswer = 'A'
	replyError  = 'E'

	maxMessageBytes = 3000
	maxPlaces       = 5
)

var (
	request, id, folder, wanted string
	modulePrefix                string
	skippedSubtest              atomic.Value
)

// It runs before the variables of the tests are set, which may read files.
func init() {
	request, id = os.Args[len(os.Args)-2], os.Args[len(os.Args)-1]
	os.Args = os.Args[:len(os.Args)-2]
	_, subject, _ := strings.Cut(id, " ")
	folder, wanted = path.Split(subject)
	check(os.Chdir("./" + folder))
	// Tests of concurrent code need more than the one thread that other programs get.
	runtime.GOMAXPROCS(2)
}

// Serve is the program's TestMain. fileOf holds the functions of the files whose tests are offered.
func Serve(m *testing.M, ownMain func(*testing.M), module string, fileOf map[string]string) {
	modulePrefix = module + "/"
	tests := field(m, "tests").Addr().Interface().(*[]testing.InternalTest)
	targets := field(m, "fuzzTargets").Addr().Interface().(*[]testing.InternalFuzzTarget)
	examples := field(m, "examples").Addr().Interface().(*[]testing.InternalExample)

	var list strings.Builder
	var run runOfTest
	isListed := map[string]bool{}
	isWanted := func(name string) bool {
		if file, isOffered := fileOf[name]; isOffered && !isListed[name] {
			fmt.Fprintf(&list, "%s\x00%s\x00%s\x00\x00\x00", id+name, folder+name, folder+file)
			isListed[name] = true
		}
		return name == wanted
	}
	allTests, allTargets, allExamples := *tests, *targets, *examples
	*tests, *targets, *examples = nil, nil, nil
	for _, test := range allTests {
		if body := test.F; isWanted(test.Name) {
			test.F = func(t *testing.T) { defer Watch(nil); run.begin(t); body(t) }
			*tests = append(*tests, test)
		}
	}
	for _, target := range allTargets {
		if body := target.Fn; isWanted(target.Name) {
			target.Fn = func(f *testing.F) { defer Watch(nil); run.begin(f); body(f) }
			*targets = append(*targets, target)
		}
	}
	for _, example := range allExamples {
		if body := example.F; isWanted(example.Name) {
			example.F = func() { defer Watch(nil); body() }
			run.examples = append(run.examples, example)
		}
	}
	if request == "list" {
		finish(replyAnswer, list.String())
	}
	// The last fuzz target starts when each test has ended, with its parallel subtests and its clean-up.
	conclude := func(f *testing.F) { run.conclude(); f.SkipNow() }
	*targets = append(*targets, testing.InternalFuzzTarget{Name: wanted, Fn: conclude})
	defer Watch(nil)
	if ownMain == nil {
		m.Run()
	} else {
		ownMain(m)
	}
}

type runOfTest struct {
	// A package and its external tests may both have one of the name.
	begun    []testing.TB
	examples []testing.InternalExample
	// What package testing would print. It never decides the verdict.
	log bytes.Buffer
}

func (run *runOfTest) begin(test testing.TB) {
	run.begun = append(run.begun, test)
	field(field(test, "parent").Interface(), "w").Set(reflect.ValueOf(&run.log))
}

func (run *runOfTest) conclude() {
	if len(run.begun)+len(run.examples) == 0 {
		finish(replyError, "with this code, there is no such test")
	}
	hasFailed := len(run.examples) > 0 && !run.passesExamples()
	isSkipped := false
	for _, test := range run.begun {
		hasFailed = hasFailed || test.Failed()
		isSkipped = isSkipped || test.Skipped()
	}
	if hasFailed {
		finish(replyAnswer, "failed\n"+withoutHeading(run.log.String()))
	}
	if name, _ := skippedSubtest.Load().(string); isSkipped || name != "" {
		finish(replyAnswer, "skipped\n"+name)
	}
	// The teacher's TestMain goes on, and may still fail the test by its exit status.
	reply(replyAnswer, "passed")
}

func (run *runOfTest) passesExamples() bool {
	reader, writer, err := os.Pipe()
	check(err)
	own := os.Stdout
	os.Stdout = writer
	isCopied := make(chan bool)
	go func() {
		io.Copy(&run.log, reader)
		close(isCopied)
	}()
	passes := testing.RunExamples(func(_, _ string) (bool, error) { return true, nil }, run.examples)
	os.Stdout = own
	writer.Close()
	<-isCopied
	return passes
}

func withoutHeading(log string) string {
	_, log, _ = strings.Cut(log, "\n")
	if len(log) > maxMessageBytes {
		log = log[:maxMessageBytes] + "..."
	}
	if strings.HasPrefix(log, "got:") {
		return log
	}
	log = regexp.MustCompile(`(?m)^    `).ReplaceAllString(log, "")
	return regexp.MustCompile(`(?m)^( *)--- FAIL: (\S+) \([\d.]+s\)$`).ReplaceAllString(log, "$1$2:")
}

// Watch is deferred by a test's first function. It reports a panic, and notes whether a subtest was skipped.
func Watch(subtest *testing.T) {
	if subtest != nil && subtest.Skipped() {
		skippedSubtest.Store(subtest.Name())
	}
	const mostCalls = 64
	addresses := make([]uintptr, mostCalls)
	frames := runtime.CallersFrames(addresses[:runtime.Callers(2, addresses)])
	// What recover gives does not tell panic(nil) from none.
	if caller, _ := frames.Next(); caller.Function != "runtime.gopanic" {
		return
	}
	message := fmt.Sprintf("panic: %.*v", maxMessageBytes, fmt.Sprint(recover()))
	for more, last, places := true, "", 0; more && places < maxPlaces; {
		var frame runtime.Frame
		frame, more = frames.Next()
		place := fmt.Sprintf("\n  at %s:%d", strings.TrimPrefix(frame.File, modulePrefix), frame.Line)
		if strings.HasPrefix(frame.File, modulePrefix) && path.Base(frame.File) != "grader_main_test.go" && place != last {
			message += place
			last = place
			places++
		}
	}
	finish(replyError, message)
}

// field gives a private field of what owner points to. Go's own test program reads M in this way.
func field(owner any, name string) reflect.Value {
	value := reflect.ValueOf(owner).Elem().FieldByName(name)
	return reflect.NewAt(value.Type(), unsafe.Pointer(value.UnsafeAddr())).Elem()
}

var replies = os.NewFile(replyFd, "reply")

// launch/inside/protocol.hpp has the form.
func reply(kind byte, text string) {
	text = strings.ToValidUTF8(text, "\uFFFD")
	var header [19]byte
	binary.LittleEndian.PutUint32(header[:], uint32(len(header)-4+len(text)))
	header[4], header[14] = kind, 's'
	binary.LittleEndian.PutUint32(header[15:], uint32(len(text)))
	_, err := replies.Write(append(header[:], text...))
	check(err)
}

func finish(kind byte, text string) {
	reply(kind, text)
	os.Exit(0)
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
