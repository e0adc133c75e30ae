// Calls as go/types resolves them. Usage, in the module's root: calls FOLDER...
// Conversions and composite literals are not calls.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var (
	root, _ = os.Getwd()
	fset    = token.NewFileSet()
	imports = importer.ForCompiler(fset, "source", nil)
	out     = json.NewEncoder(os.Stdout)
)

func callee(e ast.Expr) *ast.Ident {
	switch e := e.(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.ParenExpr:
		return callee(e.X)
	case *ast.IndexExpr: // f[T](...); emit drops table[i](...)
		return callee(e.X)
	case *ast.IndexListExpr:
		return callee(e.X)
	}
	return nil
}

func emit(call *ast.CallExpr, info *types.Info) {
	name := callee(call.Fun)
	object := info.Uses[name]
	if object == nil || info.Types[call.Fun].IsType() {
		return
	}
	signature, callable := object.Type().Underlying().(*types.Signature)
	if _, builtin := object.(*types.Builtin); !callable && !builtin {
		return
	}
	// Positions as they are in the file, whatever a //line comment says.
	at, target := fset.PositionFor(name.Pos(), false), fset.PositionFor(object.Pos(), false)
	row := map[string]any{"path": at.Filename[len(root)+1:], "line": at.Line, "column": at.Column,
		"name": name.Name, "target_path": nil, "target_line": nil, "kind": nil}
	if strings.HasPrefix(target.Filename, root+"/") {
		kind := "variable"
		if _, declared := object.(*types.Func); declared && signature.Recv() != nil {
			kind = "method"
		} else if object.Parent() == object.Pkg().Scope() {
			kind = "function"
		}
		row["target_path"], row["target_line"], row["kind"] = target.Filename[len(root)+1:], target.Line, kind
	}
	out.Encode(row)
}

func check(dir string, names []string) {
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(fset, filepath.Join(dir, name), nil, 0)
		if err != nil {
			panic(err)
		}
		files = append(files, file)
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	config := types.Config{Importer: imports, Error: func(err error) { fmt.Fprintln(os.Stderr, err) }}
	config.Check(dir, fset, files, info)
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				emit(call, info)
			}
			return true
		})
	}
}

func main() {
	build.Default.CgoEnabled = false
	// Spelled as the importer spells it, which may be through a symbolic link.
	if _, err := os.Stat("builtin/builtin.go"); err == nil {
		root = filepath.Join(build.Default.GOROOT, "src")
	}
	for _, folder := range os.Args[1:] {
		walk(filepath.Join(root, folder))
	}
}

func walk(top string) {
	filepath.WalkDir(top, func(dir string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			return nil
		}
		if name := entry.Name(); name[0] == '.' || name[0] == '_' || name == "testdata" {
			return filepath.SkipDir
		}
		if p, err := build.ImportDir(dir, 0); err == nil {
			check(dir, append(p.GoFiles, p.TestGoFiles...))
			check(dir, p.XTestGoFiles)
		}
		return nil
	})
}
