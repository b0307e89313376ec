package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"sort"
	"strings"
)

// An edit replaces size bytes at a position of the text as it was parsed.
type edit struct {
	at   token.Pos
	size int
	text string
}

type sourceFile struct {
	path      string
	text      string
	positions *token.FileSet
	tree      *ast.File
	edits     []edit
}

func openSource(path string) *sourceFile {
	bytes, err := os.ReadFile(path)
	check(err)
	return &sourceFile{path: path, text: strings.TrimPrefix(string(bytes), "\uFEFF"), positions: token.NewFileSet()}
}

func (file *sourceFile) parse(mode parser.Mode) (err error) {
	file.tree, err = parser.ParseFile(file.positions, file.path, file.text, mode)
	return err
}

// readSource puts the file into package main. With an error, the file has no usable tree.
func readSource(path string) (*sourceFile, error) {
	file := openSource(path)
	if firstToken(file.text) != token.PACKAGE {
		file.text = "package main;/*line :1:1*/" + file.text
	}
	err := file.parse(0)
	if name := file.tree.Name; name != nil && name.Pos().IsValid() {
		file.edits = []edit{{name.Pos(), len(name.Name), "main"}}
	}
	return file, err
}

func firstToken(text string) token.Token {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	_, first, _ := tokens.Scan()
	return first
}

func (file *sourceFile) addImport(spec string) {
	file.edits[0].text += "; import " + spec
}

func (file *sourceFile) rename(object *ast.Object, name string) {
	ast.Inspect(file.tree, func(node ast.Node) bool {
		if use, isName := node.(*ast.Ident); isName && use.Obj == object {
			file.edits = append(file.edits, edit{use.Pos(), len(use.Name), name})
		}
		return true
	})
}

func (file *sourceFile) save() error {
	sort.Slice(file.edits, func(left, right int) bool { return file.edits[left].at < file.edits[right].at })
	var edited strings.Builder
	copied := 0
	for _, change := range file.edits {
		end := file.positions.Position(change.at + token.Pos(change.size))
		edited.WriteString(file.text[copied:end.Offset-change.size] + change.text)
		if end.Column > 0 {
			fmt.Fprintf(&edited, "/*line :%d:%d*/", end.Line, end.Column)
		}
		copied = end.Offset
	}
	return os.WriteFile(file.path, []byte(edited.String()+file.text[copied:]), 0o600)
}
