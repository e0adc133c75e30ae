// Go's declarations, according to go/parser.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"strings"
)

var out = bufio.NewWriter(os.Stdout)

// A scope is what encloses a node.
type scope struct {
	files              *token.FileSet
	inFunction, inType bool
}

func (s scope) emit(required bool, kind, name string, node ast.Node) {
	status := "optional"
	if required {
		status = "required"
	}
	// Unadjusted, so that //line directives do not count.
	start, end := s.files.PositionFor(node.Pos(), false), s.files.PositionFor(node.End()-1, false)
	fmt.Fprintln(out, status, kind, start.Line, end.Line, name)
}

func (s scope) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.FuncDecl:
		s.emit(true, "function", node.Name.Name, node)
	case *ast.BlockStmt:
		s.inFunction, s.inType = true, false
	case *ast.TypeSpec:
		s.inType = true
	case *ast.GenDecl:
		s.specs(node)
	case *ast.StructType:
		s.members(node.Fields, "field")
	case *ast.InterfaceType:
		s.members(node.Methods, "method")
	case *ast.AssignStmt:
		name, isName := node.Lhs[0].(*ast.Ident)
		if _, isFunction := node.Rhs[0].(*ast.FuncLit); isName && isFunction {
			s.emit(false, "function", name.Name, node)
		}
	case *ast.CallExpr:
		if callee, ok := node.Fun.(*ast.SelectorExpr); ok && callee.Sel.Name == "Run" && len(node.Args) == 2 {
			s.emit(false, "test", "*", node)
		} else if isRoute(node) {
			s.emit(false, "function", "*", node)
		}
	}
	return s
}

// isRoute tells a call that gives a path to an inline function, as in `HandleFunc("/a", func...)`.
func isRoute(call *ast.CallExpr) (holdsFunction bool) {
	if len(call.Args) < 2 {
		return false
	}
	if path, ok := call.Args[0].(*ast.BasicLit); !ok || !strings.Contains(path.Value, "/") {
		return false
	}
	ast.Inspect(call, func(node ast.Node) bool {
		_, isFunction := node.(*ast.FuncLit)
		holdsFunction = holdsFunction || isFunction
		return !holdsFunction
	})
	return holdsFunction
}

func (s scope) specs(declaration *ast.GenDecl) {
	for _, spec := range declaration.Specs {
		var span ast.Node = declaration
		if declaration.Lparen.IsValid() {
			span = spec
		}
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.emit(true, "type", spec.Name.Name, span)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				if name.Name != "_" && (!s.inFunction || declaration.Tok == token.CONST) {
					s.emit(!s.inFunction, "variable", name.Name, span)
				}
			}
		}
	}
}

func (s scope) members(list *ast.FieldList, kind string) {
	if s.inFunction && !s.inType && kind == "field" {
		return
	}
	for _, member := range list.List {
		for _, name := range member.Names {
			s.emit(s.inType && name.Name != "_", kind, name.Name, member)
		}
		if name := typeName(member.Type); member.Names == nil && name != "" {
			s.emit(s.inType && kind == "field", "field", name, member)
		}
	}
}

func typeName(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.Ident:
		return expression.Name
	case *ast.SelectorExpr:
		return expression.Sel.Name
	case *ast.StarExpr:
		return typeName(expression.X)
	case *ast.IndexExpr:
		return typeName(expression.X)
	case *ast.IndexListExpr:
		return typeName(expression.X)
	}
	return ""
}

func main() {
	defer out.Flush()
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		fmt.Fprintln(out, "file", paths.Text())
		files := token.NewFileSet()
		if file, err := parser.ParseFile(files, paths.Text(), nil, parser.SkipObjectResolution); err != nil {
			fmt.Fprintln(out, "rejected")
		} else {
			ast.Walk(scope{files: files}, file)
		}
	}
}
