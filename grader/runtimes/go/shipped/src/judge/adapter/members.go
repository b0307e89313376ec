package main

import (
	"fmt"
	"go/ast"
	"os"
	"strings"
)

// describeSolution gives the members of a driver.Solution. It names only what is declared, so that
// the driver, and not the compiler, says what is missing.
func describeSolution(names []string, files []*sourceFile, declared map[string]*ast.Object) string {
	functions, methods, nodes := "", "", ""
	if _, isClass := os.LookupEnv("GRADER_METHODS"); isClass {
		functions, methods = listConstructors(names[0], declared), listMethods(files, declared)
	} else {
		functions = listFunctions(names, declared)
	}
	for _, words := range entriesOf("GRADER_NODES") {
		nodes += "(*" + words[0] + ")(nil), "
	}
	return fmt.Sprintf("Functions: []judgeDriver_.Function{%s}, Methods: []judgeDriver_.Method{%s}, Nodes: []interface{}{%s}",
		functions, methods, nodes)
}

// entriesOf splits a variable such as "add void int;get int" into the words of each entry.
func entriesOf(variable string) (entries [][]string) {
	for _, entry := range strings.Split(os.Getenv(variable), ";") {
		if entry != "" {
			entries = append(entries, strings.Fields(entry))
		}
	}
	return entries
}

func capitalised(name string) string {
	return strings.ToUpper(name[:1]) + name[1:]
}

func listFunctions(names []string, declared map[string]*ast.Object) (list string) {
	for _, name := range names {
		if isValue(declared[name]) && !strings.Contains(list, `"`+name+`"`) {
			list += fmt.Sprintf("{Name: %q, Value: %s}, ", name, name)
		}
	}
	return list
}

// A type with no constructor starts as its zero value.
func listConstructors(class string, declared map[string]*ast.Object) string {
	list := listFunctions([]string{"Constructor", "New" + capitalised(class), "new" + capitalised(class), "constructor"}, declared)
	if list == "" && isPlainType(declared[class]) {
		return fmt.Sprintf("{Name: %q, Value: func() (object_ %s) { return }}", class, class)
	}
	return list
}

// Reflection cannot reach a method that is not exported, such as serialize in LeetCode's Codec.
func listMethods(files []*sourceFile, declared map[string]*ast.Object) (list string) {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	isWanted := map[string]bool{}
	for _, words := range entriesOf("GRADER_METHODS") {
		isWanted[plain(words[0])] = true
	}
	// The exported spelling comes first, as the other is often its helper.
	helpers := ""
	for _, file := range files {
		for _, declaration := range file.tree.Decls {
			method, isFunction := declaration.(*ast.FuncDecl)
			if !isFunction || !isWanted[plain(method.Name.Name)] || !isPlainType(declared[receiverName(method)]) {
				continue
			}
			entry := fmt.Sprintf("{Name: %q, Of: func(object_ interface{}) (method_ interface{}) { "+
				"if own_, is_ := object_.(*%s); is_ { method_ = own_.%s }; return }}, ", method.Name.Name, receiverName(method), method.Name.Name)
			if method.Name.IsExported() {
				list += entry
			} else {
				helpers += entry
			}
		}
	}
	return list + helpers
}

// receiverName is empty for a function, and for a method of a generic type.
func receiverName(method *ast.FuncDecl) string {
	if method.Recv == nil || len(method.Recv.List) != 1 {
		return ""
	}
	receiver := method.Recv.List[0].Type
	if pointer, isPointer := receiver.(*ast.StarExpr); isPointer {
		receiver = pointer.X
	}
	if name, isName := receiver.(*ast.Ident); isName {
		return name.Name
	}
	return ""
}

func isPlainType(object *ast.Object) bool {
	return object != nil && object.Kind == ast.Typ && object.Decl.(*ast.TypeSpec).TypeParams == nil
}

// A generic function is no value until it is given types.
func isValue(object *ast.Object) bool {
	if object == nil {
		return false
	}
	if function, isFunction := object.Decl.(*ast.FuncDecl); isFunction {
		return function.Type.TypeParams == nil
	}
	return object.Kind == ast.Var
}

// missingNodeTypes defines those that the solution does not, as LeetCode does.
func missingNodeTypes(declared map[string]*ast.Object) (text string) {
	for _, words := range entriesOf("GRADER_NODES") {
		if declared[words[0]] != nil {
			continue
		}
		text += "type " + words[0] + " struct { "
		for _, field := range words[1:] {
			name, suiteType, _ := strings.Cut(field, ":")
			text += capitalised(name) + " " + goTypeOf(suiteType) + "; "
		}
		text += "}\n"
	}
	return text
}

func goTypeOf(suiteType string) string {
	if element := strings.TrimSuffix(suiteType, "[]"); element != suiteType {
		return "[]" + goTypeOf(element)
	}
	scalars := map[string]string{"int": "int", "long": "int64", "double": "float64", "bool": "bool", "string": "string", "char": "byte"}
	if scalar, isScalar := scalars[suiteType]; isScalar {
		return scalar
	}
	return "*" + suiteType
}
