package main

import (
	"go/ast"
	"os"
	"path"
	"strconv"
	"strings"
)

var implicitPackages = strings.Fields(`bufio bytes cmp container/heap container/list container/ring errors fmt
	index/suffixarray io iter log maps math math/big math/bits math/cmplx math/rand os reflect regexp runtime
	runtime/debug slices sort strconv strings sync sync/atomic time unicode unicode/utf16 unicode/utf8 unsafe`)

// settleImports does what goimports does on LeetCode: it adds the packages that the file uses,
// and excuses those that it does not use.
func settleImports(file *sourceFile, declared map[string]*ast.Object) {
	used := map[string]bool{}
	ast.Inspect(file.tree, func(node ast.Node) bool {
		used[packageNamedBy(node, declared)] = true
		return true
	})
	imported := map[string]bool{}
	for _, spec := range file.tree.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(strings.TrimSuffix(importPath, "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imported[name] = true
		if !used[name] && name != "." && (isStandard(importPath) || strings.HasPrefix(importPath, gods+"/")) {
			file.edits = append(file.edits, edit{spec.Pos(), int(spec.Path.Pos() - spec.Pos()), "_ "})
		}
	}
	for _, importPath := range implicitPackages {
		if name := path.Base(importPath); used[name] && !imported[name] && isStandard(importPath) {
			file.addImport(strconv.Quote(importPath))
		}
	}
	for _, inner := range godsPackages {
		if name := path.Base(inner); used[name] && !imported[name] {
			importPath := path.Join(godsRoot(file, declared), inner)
			requireGods(importPath, true)
			file.addImport(strconv.Quote(importPath))
		}
	}
}

// packageNamedBy gives "sort" for sort.Ints, unless the solution has a sort of its own.
func packageNamedBy(node ast.Node, declared map[string]*ast.Object) string {
	if selector, isSelector := node.(*ast.SelectorExpr); isSelector {
		if owner, isName := selector.X.(*ast.Ident); isName && owner.Obj == nil && declared[owner.Name] == nil {
			return owner.Name
		}
	}
	return ""
}

func isStandard(importPath string) bool {
	_, err := os.Stat(path.Join(os.Getenv("GOROOT"), "src", importPath))
	return err == nil
}
