// The adapter turns a function's files, which are the build's own copies, into a main package that
// calls the driver. Every line and column stays where its author put it.
//
//	adapter IMPLICIT-IMPORTS NAME,NAME... TEMPLATE-OF-MAIN FILE... ENTRY
//
// It also reads GRADER_NODES and GRADER_METHODS. A whole program only gets the package memory:
//
//	adapter program ENTRY
//
// And the tests of a package get a TestMain that serves the judge:
//
//	GRADER_MODULE=IMPORT-PATH adapter tests FOLDER NAME-OF-OFFERED-FILE...
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"os"
	"strings"
)

func main() {
	if os.Args[1] == "program" {
		adaptProgram(os.Args[2])
		return
	}
	if os.Args[1] == "tests" {
		adaptTests(os.Args[2], os.Getenv("GRADER_MODULE"), os.Args[3:])
		return
	}
	hasImplicitImports, names := os.Args[1] == "true", strings.Split(os.Args[2], ",")
	mainTemplate, err := os.ReadFile(os.Args[3])
	check(err)
	var files []*sourceFile
	declared := map[string]*ast.Object{}
	for _, path := range os.Args[4:] {
		if strings.HasSuffix(path, "_test.go") {
			check(os.WriteFile(path, []byte("package main"), 0o600))
			continue
		}
		file, err := readSource(path)
		if err != nil {
			// The compiler explains a syntax error better, and stops there too.
			check(file.save())
			continue
		}
		files = append(files, file)
		for name, object := range file.tree.Scope.Objects {
			declared[name] = object
		}
	}
	members := describeSolution(names, files, declared)
	for _, file := range files {
		for _, spec := range file.tree.Imports {
			requireGods(strings.Trim(spec.Path.Value, "\"`"), hasImplicitImports)
		}
		if hasImplicitImports {
			settleImports(file, declared)
		}
		// It goes on as an ordinary function, which must still compile.
		if own := file.tree.Scope.Lookup("main"); own != nil {
			file.rename(own, "main_")
		}
		if file.path == os.Args[len(os.Args)-1] {
			file.addImport(`judgeDriver_ "judge/driver"`)
			file.text += "\n" + strings.Replace(string(mainTemplate), "/*members*/", members, 1) + missingNodeTypes(declared)
			if hasImplicitImports {
				file.text += missingBuiltins(declared)
			}
		}
		check(file.save())
	}
}

// adaptProgram leaves a faulty package clause for the compiler to explain.
func adaptProgram(path string) {
	file := openSource(path)
	if file.parse(parser.PackageClauseOnly) == nil {
		name := file.tree.Name
		file.edits = []edit{{name.Pos(), len(name.Name), name.Name}}
		file.addImport(`_ "judge/memory"`)
		check(file.save())
	}
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
