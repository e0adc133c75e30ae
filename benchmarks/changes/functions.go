// For each Go file named on standard input, one line of JSON: its functions, by go/parser.
package main

import (
	"bufio"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"strings"
)

// code is the tokens of a text, without comments or layout.
func code(text []byte) string {
	var lexer scanner.Scanner
	lexer.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	var words []string
	for {
		_, kind, literal := lexer.Scan()
		if kind == token.EOF {
			return strings.Join(words, " ")
		}
		if kind != token.SEMICOLON {
			words = append(words, kind.String()+literal)
		}
	}
}

func receiver(fields *ast.FieldList) (owner string) {
	if fields != nil && len(fields.List) > 0 {
		ast.Inspect(fields.List[0].Type, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && owner == "" {
				owner = name.Name + "."
			}
			return true
		})
	}
	return owner
}

// functions gives each one's name, code and text, or nil if the file does not parse.
func functions(path string) [][]string {
	source, _ := os.ReadFile(path)
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.ParseComments)
	if err != nil {
		return nil
	}
	offset := func(at token.Pos) int { return files.PositionFor(at, false).Offset }
	found := [][]string{}
	add := func(name string, node ast.Node, doc *ast.CommentGroup) {
		start, end := offset(node.Pos()), offset(node.End())
		above := ""
		if doc != nil {
			above = string(source[offset(doc.Pos()):start])
		}
		rest, _, _ := strings.Cut(string(source[end:]), "\n")
		found = append(found, []string{name, code(source[start:end]), above + string(source[start:end]) + rest})
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(receiver(node.Recv)+node.Name.Name, node, node.Doc)
			return false
		case *ast.TypeSpec:
			if methods, ok := node.Type.(*ast.InterfaceType); ok {
				for _, method := range methods.Methods.List {
					for _, name := range method.Names {
						add(node.Name.Name+"."+name.Name, method, method.Doc)
					}
				}
			}
		}
		return true
	})
	return found
}

func main() {
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		json.NewEncoder(os.Stdout).Encode(functions(paths.Text()))
	}
}
