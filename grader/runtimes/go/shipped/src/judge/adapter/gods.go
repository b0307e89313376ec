package main

import (
	"fmt"
	"go/ast"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// The library of containers that LeetCode provides. Its second version, under /v2, is generic.
const gods = "github.com/emirpasic/gods"

var godsPackages = strings.Fields(`containers lists/arraylist lists/doublylinkedlist lists/singlylinkedlist
	maps/hashbidimap maps/hashmap maps/linkedhashmap maps/treebidimap maps/treemap queues/arrayqueue
	queues/circularbuffer queues/linkedlistqueue queues/priorityqueue sets/hashset sets/linkedhashset sets/treeset
	stacks/arraystack stacks/linkedliststack trees/avltree trees/binaryheap trees/btree trees/redblacktree utils`)

// The exit status with which a function's compile command says that the machine is at fault.
const exitUnavailable = 69

// godsRoot is that of the second version if the file gives type arguments to any of its members.
func godsRoot(file *sourceFile, declared map[string]*ast.Object) string {
	root := gods
	ast.Inspect(file.tree, func(node ast.Node) bool {
		var indexed ast.Node
		switch index := node.(type) {
		case *ast.IndexExpr:
			indexed = index.X
		case *ast.IndexListExpr:
			indexed = index.X
		}
		for _, inner := range godsPackages {
			if path.Base(inner) == packageNamedBy(indexed, declared) {
				root = gods + "/v2"
			}
		}
		return true
	})
	return root
}

// requireGods ends the adapter if the path is one of gods' packages, and is not to be had.
func requireGods(importPath string, isPromised bool) {
	inner := strings.TrimPrefix(strings.TrimPrefix(importPath, gods+"/"), "v2/")
	if !strings.HasPrefix(importPath, gods+"/") || !isGodsPackage(inner) {
		return
	}
	if !isPromised {
		check(fmt.Errorf("%s is provided only where the suite has implicit_imports", importPath))
	}
	for _, folder := range filepath.SplitList(os.Getenv("GOPATH")) {
		if _, err := os.Stat(path.Join(folder, "src", importPath)); err == nil {
			return
		}
	}
	const clone, local = "git clone https://" + gods, " /usr/local/share/gocode/src/" + gods
	advice := "apt install golang-github-emirpasic-gods-dev"
	if strings.HasPrefix(importPath, gods+"/v2/") {
		advice = clone + local + "/v2 (it needs Go 1.21)"
	} else if strings.HasPrefix(inner, "queues/") {
		advice = clone + " -b v1.18.1" + local
	}
	fmt.Printf("the solution uses %s, which implicit_imports promises and this machine lacks: %s\n", importPath, advice)
	os.Exit(exitUnavailable)
}

func isGodsPackage(inner string) bool {
	for _, known := range godsPackages {
		if known == inner {
			return true
		}
	}
	return false
}
