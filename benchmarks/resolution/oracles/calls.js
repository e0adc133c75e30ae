// Calls as the TypeScript checker resolves them. Usage: node calls.js TYPESCRIPT ROOT SUFFIX...
const path = require("path");
const ts = require(process.argv[2]);

const root = path.resolve(process.argv[3]);
const program = ts.createProgram(ts.sys.readDirectory(root, process.argv.slice(4)).sort(), {
  allowJs: process.argv.includes(".js"),
  target: ts.ScriptTarget.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Node10,
  strictNullChecks: true,
  types: [],
});
const checker = program.getTypeChecker();
const inside = (node) => node.getSourceFile().fileName.startsWith(root + "/");

function place(node) {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  return { path: path.relative(root, file.fileName), line: line + 1, column: character + 1 };
}

function kind(call, declaration) {
  if (ts.isClassLike(declaration)) return "constructor";
  if (ts.isFunctionDeclaration(declaration)) return "function";
  if (ts.isVariableDeclaration(declaration) && ts.isSourceFile(declaration.parent.parent.parent))
    return ts.isNewExpression(call) ? "constructor" : "function";
  const member = ts.isClassElement(declaration) || ts.isTypeElement(declaration)
    || ts.isObjectLiteralElement(declaration) || ts.isParameterPropertyDeclaration(declaration, declaration.parent);
  return member ? "method" : "variable";
}

function emit(call) {
  let token = call.expression;
  while (ts.isNonNullExpression(token) || ts.isParenthesizedExpression(token)) token = token.expression;
  if (ts.isPropertyAccessExpression(token)) token = token.name;
  if (!ts.isMemberName(token)) return;
  let symbol = checker.getSymbolAtLocation(token);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const declarations = symbol?.declarations ?? [];
  // A member of a union has one declaration in each type, and so no single answer.
  if (declarations.length === 0) return;
  if (declarations.some(inside) && new Set(declarations.map((d) => d.parent)).size > 1) return;
  const declaration = declarations.find((d) => d.body) ?? symbol.valueDeclaration ?? declarations[0];
  const target = inside(declaration) ? place(ts.getNameOfDeclaration(declaration) ?? declaration) : null;
  console.log(JSON.stringify({
    ...place(token), name: token.text, target_path: target?.path ?? null, target_line: target?.line ?? null,
    kind: target && kind(call, declaration),
  }));
}

function visit(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) emit(node);
  ts.forEachChild(node, visit);
}
program.getSourceFiles().filter(inside).forEach(visit);
