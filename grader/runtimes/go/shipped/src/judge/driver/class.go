package driver

import (
	"os"
	"reflect"
	"strconv"
	"strings"
)

// Method gives a method of the object, or nil if the object is of another type.
type Method struct {
	Name string
	Of   func(object any) any
}

// ServeClass makes one object, calls its methods in turn, and ends the process.
func ServeClass(solution Solution) {
	request := readRequest()
	learnNodeClasses(solution.Nodes)
	class := os.Args[1]
	wanted := signature{name: "Constructor", returns: class, parameters: os.Args[3:]}
	constructor := choose(solution.Functions, wanted, "function", strings.TrimPrefix(os.Getenv("GRADER_SIGNATURE"), "void "))
	signatures := methodSignatures()
	// What is missing shows before anything runs, unless only the object can tell its type.
	if objectType := constructor.Type().Out(0); objectType.Kind() != reflect.Interface {
		chooseMethods(solution.Methods, signatures, blankObject(objectType))
	}
	calls := openRequest(&request)
	number, name := 0, class
	defer reportPanic(func() string { return "call " + strconv.Itoa(number) + " (" + name + "): " })
	request.header()
	methods := chooseMethods(solution.Methods, signatures, pointerTo(call(constructor, readArguments(&request, constructor))))
	var answer writer
	answer.array(calls - 1)
	for number = 1; number < calls; number++ {
		request.header()
		index := request.number()
		name = signatures[index].name
		answer.write(call(methods[index], readArguments(&request, methods[index])), signatures[index].returns)
		answerNodes.writeRows()
	}
	replyWithAnswer(answer)
}

func methodSignatures() (signatures []signature) {
	for _, words := range entriesOf("GRADER_METHODS") {
		signatures = append(signatures, signature{name: words[0], returns: words[1], parameters: words[2:]})
	}
	return signatures
}

func blankObject(objectType reflect.Type) reflect.Value {
	if objectType.Kind() == reflect.Pointer {
		return reflect.New(objectType.Elem())
	}
	return reflect.New(objectType)
}

// A pointer has the methods of both kinds of receiver.
func pointerTo(object reflect.Value) reflect.Value {
	if object.Kind() == reflect.Interface {
		object = object.Elem()
	}
	if object.Kind() == reflect.Pointer {
		return object
	}
	pointer := reflect.New(object.Type())
	pointer.Elem().Set(object)
	return pointer
}

func chooseMethods(declared []Method, signatures []signature, object reflect.Value) (methods []reflect.Value) {
	for _, wanted := range signatures {
		var candidates []Function
		for _, method := range declared {
			if bound := method.Of(object.Interface()); bound != nil && isSameName(method.Name, wanted.name) {
				candidates = append(candidates, Function{method.Name, bound})
			}
		}
		// It may come from an embedded type.
		exported := strings.ToUpper(wanted.name[:1]) + wanted.name[1:]
		if promoted := object.MethodByName(exported); candidates == nil && promoted.IsValid() {
			candidates = []Function{{exported, promoted.Interface()}}
		}
		shown := wanted.returns + " " + wanted.name + "(" + strings.Join(wanted.parameters, ", ") + ")"
		methods = append(methods, choose(candidates, wanted, "method", shown))
	}
	return methods
}
