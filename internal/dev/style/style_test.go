package style

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"
)

// hidesAStatement reports whether a header does more than declare, by one expression, what its condition tests.
func hidesAStatement(header *ast.IfStmt) bool {
	if header.Init == nil {
		return false
	}
	assignment, ok := header.Init.(*ast.AssignStmt)
	if !ok || assignment.Tok != token.DEFINE || len(assignment.Rhs) > 1 {
		return true
	}
	for node := range ast.Preorder(header.Cond) {
		used, ok := node.(*ast.Ident)
		isUsed := func(declared ast.Expr) bool { return declared.(*ast.Ident).Name == used.Name }
		if ok && slices.ContainsFunc(assignment.Lhs, isUsed) {
			return false
		}
	}
	return true
}

func hiddenStatements(t *testing.T, path string, source any) (places []string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if header, ok := node.(*ast.IfStmt); ok && hidesAStatement(header) {
			places = append(places, files.Position(header.Pos()).String())
		}
	}
	return places
}

func TestAnIfHeaderDeclaresOnlyWhatItTests(t *testing.T) {
	const dense = "package p; func f() { if a = g(); a {}; if b := g(); c {}; if d := g(); d {} }"
	if found := hiddenStatements(t, "dense.go", dense); len(found) != 2 {
		t.Fatal("the check found", found)
	}
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".go" {
			for _, place := range hiddenStatements(t, path, nil) {
				t.Error(place, "hides a statement in its header")
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
