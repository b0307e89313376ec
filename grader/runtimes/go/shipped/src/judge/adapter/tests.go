package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"os"
	"path/filepath"
	"strings"
)

const testsImport = `judgeTests_ "judge/tests"`

// adaptTests adds the package's one TestMain, which calls the teacher's.
func adaptTests(folder, module string, offered []string) {
	entries, err := os.ReadDir(folder)
	check(err)
	isOffered := map[string]bool{}
	for _, name := range offered {
		isOffered[name] = true
	}
	mainPackage, ownMain, fileOfTest := "", "nil", map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		if isBuilt, _ := build.Default.MatchFile(folder, name); !isBuilt || !strings.HasSuffix(name, "_test.go") {
			continue
		}
		file := openSource(filepath.Join(folder, name))
		check(file.parse(0))
		packageName := file.tree.Name
		if mainPackage == "" {
			mainPackage = packageName.Name
		}
		file.edits = []edit{{packageName.Pos(), len(packageName.Name), packageName.Name}}
		if watchSubtests(file) {
			file.addImport(testsImport)
		}
		for _, declaration := range file.tree.Decls {
			function, isFunction := declaration.(*ast.FuncDecl)
			if !isFunction || function.Recv != nil {
				continue
			}
			known := function.Name.Name
			if known == "TestMain" {
				known = "TestMain_"
				if parameterOfType(function.Type, "M") != nil {
					mainPackage, ownMain, known = packageName.Name, "testMain_", "testMain_"
				}
				file.rename(function.Name.Obj, known)
			}
			if isOffered[name] {
				fileOfTest[known] = name
			}
		}
		check(file.save())
	}
	if mainPackage == "" {
		check(fmt.Errorf("Go leaves out %s on this system", strings.Join(offered, ", ")))
	}
	text := fmt.Sprintf("package %s\nimport (testing_ \"testing\"; %s)\n"+
		"func TestMain(m *testing_.M) { judgeTests_.Serve(m, %s, %q, %#v) }\n",
		mainPackage, testsImport, ownMain, module, fileOfTest)
	check(os.WriteFile(filepath.Join(folder, "grader_main_test.go"), []byte(text), 0o600))
}

// parameterOfType gives the first parameter, if it is a pointer to that type of package testing.
func parameterOfType(function *ast.FuncType, name string) *ast.Field {
	if len(function.Params.List) == 0 {
		return nil
	}
	first := function.Params.List[0]
	if pointer, isPointer := first.Type.(*ast.StarExpr); isPointer {
		target := pointer.X
		if selector, isQualified := target.(*ast.SelectorExpr); isQualified {
			target = selector.Sel
		}
		if word, isWord := target.(*ast.Ident); isWord && word.Name == name {
			return first
		}
	}
	return nil
}

// watchSubtests defers a call in each function that is written out as an argument of Run or Fuzz.
// Package testing tells no caller of a subtest's panic or skip.
func watchSubtests(file *sourceFile) (hasAny bool) {
	ast.Inspect(file.tree, func(node ast.Node) bool {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || len(call.Args) == 0 {
			return true
		}
		method, isMethod := call.Fun.(*ast.SelectorExpr)
		subtest, isLiteral := call.Args[len(call.Args)-1].(*ast.FuncLit)
		if !isMethod || !isLiteral || (method.Sel.Name != "Run" && method.Sel.Name != "Fuzz") {
			return true
		}
		if parameter := parameterOfType(subtest.Type, "T"); parameter != nil {
			name := "nil"
			if len(parameter.Names) > 0 && parameter.Names[0].Name != "_" && method.Sel.Name == "Run" {
				name = parameter.Names[0].Name
			}
			file.edits = append(file.edits, edit{subtest.Body.Lbrace, 1, "{defer judgeTests_.Watch(" + name + ");"})
			hasAny = true
		}
		return true
	})
	return hasAny
}
