// The names that a project imports from node_modules, where the TypeScript checker finds them.
// Usage, in the project: node imports.js TYPESCRIPT
const ts = require(process.argv[2]);

const suffixes = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs"];
const files = ts.sys.readDirectory(process.cwd(), suffixes, ["**/node_modules", "dist"]).sort();
const program = ts.createProgram(files, {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowJs: true,
  maxNodeModuleJsDepth: 4,
  jsx: ts.JsxEmit.Preserve,
});
const checker = program.getTypeChecker();
const seen = new Set();

function emit(token, written, qualified) {
  let symbol = checker.getSymbolAtLocation(token);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const places = (symbol?.declarations ?? [])
    .filter((declaration) => declaration.getSourceFile().fileName.includes("/node_modules/"))
    .map((declaration) => {
      const file = declaration.getSourceFile();
      const name = ts.getNameOfDeclaration(declaration);
      const start = ts.isSourceFile(declaration) ? 0 : (name ?? declaration).getStart();
      const line = file.getLineAndCharacterOfPosition(start).line + 1;
      return { path: file.fileName, line, name: name?.text ?? "" };
    });
  if (places.length === 0 || seen.has(qualified)) return;
  seen.add(qualified);
  console.log(JSON.stringify({ written, qualified, places }));
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier?.text;
  const call = ts.isVariableDeclaration(node) ? node.initializer : undefined;
  if (call && ts.isCallExpression(call) && call.expression.text === "require") return call.arguments[0]?.text;
}

function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => void walk(child, visit));
}

for (const file of files.map((name) => program.getSourceFile(name))) {
  const modules = new Map();
  walk(file, (node) => {
    const specifier = specifierOf(node);
    if (!specifier || specifier.startsWith(".")) return;
    walk(node, (part) => {
      if (ts.isImportSpecifier(part) || ts.isExportSpecifier(part) || ts.isBindingElement(part)) {
        emit(part.name, part.name.text, `${specifier}.${(part.propertyName ?? part.name).text}`);
      } else if (ts.isNamespaceImport(part)) {
        modules.set(part.name.text, specifier);
      } else if ((ts.isImportClause(part) || part === node) && part.name && ts.isIdentifier(part.name)) {
        modules.set(part.name.text, specifier);
        emit(part.name, part.name.text, `${specifier}.default`);
      }
    });
  });
  walk(file, (node) => {
    const [owner, member] = ts.isQualifiedName(node) ? [node.left, node.right] : [node.expression, node.name];
    const isMember = ts.isQualifiedName(node) || ts.isPropertyAccessExpression(node);
    if (isMember && modules.has(owner.text) && checker.getSymbolAtLocation(owner)?.flags & ts.SymbolFlags.Alias) {
      emit(member, `${owner.text}.${member.text}`, `${modules.get(owner.text)}.${member.text}`);
    }
  });
}
