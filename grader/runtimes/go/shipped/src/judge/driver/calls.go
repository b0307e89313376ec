package driver

import (
	"reflect"
	"strings"
	"time"
)

// A signature has the suite's types.
type signature struct {
	name       string
	returns    string
	parameters []string
}

var timeInSolution time.Duration

// What a function returns is ignored where the suite wants nothing.
func (wanted signature) fits(function reflect.Type) bool {
	fits := function.NumIn() == len(wanted.parameters) && (function.NumOut() == 1 || wanted.returns == "void")
	for index, parameter := range wanted.parameters {
		fits = fits && canHold(function.In(index), parameter)
	}
	return fits
}

// choose gives the first candidate that fits, or else tells the judge what there is.
func choose(candidates []Function, wanted signature, kind string, shown string) reflect.Value {
	var found []string
	for _, candidate := range candidates {
		function := reflect.ValueOf(candidate.Value)
		if function.Kind() != reflect.Func {
			continue
		}
		if wanted.fits(function.Type()) {
			return function
		}
		found = append(found, "func "+candidate.Name+strings.TrimPrefix(typeName(function.Type()), "func"))
	}
	if found == nil {
		found = []string{"no " + kind + " named " + wanted.name}
	}
	replyWithText(replyUnusable, "no "+kind+" fits the suite\nwanted: "+shown+"\nfound:  "+strings.Join(found, "\nfound:  "))
	return reflect.Value{}
}

func typeName(goType reflect.Type) string {
	return strings.ReplaceAll(goType.String(), "main.", "")
}

func readArguments(request *reader, function reflect.Value) []reflect.Value {
	arguments := make([]reflect.Value, function.Type().NumIn())
	for index := range arguments {
		arguments[index] = reflect.New(function.Type().In(index)).Elem()
		request.read(arguments[index])
	}
	return arguments
}

// call gives the first result, or an invalid value if there is none.
func call(function reflect.Value, arguments []reflect.Value) reflect.Value {
	invoke := function.Call
	if function.Type().IsVariadic() {
		invoke = function.CallSlice
	}
	start := time.Now()
	results := invoke(arguments)
	timeInSolution += time.Since(start)
	if len(results) == 0 {
		return reflect.Value{}
	}
	return results[0]
}
