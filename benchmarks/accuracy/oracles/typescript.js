// TypeScript's declarations, according to its compiler, whose folder is the argument.
const fs = require("fs");
const ts = require(process.argv[2]);

const K = ts.SyntaxKind;
const KINDS = new Map([
  [K.FunctionDeclaration, "function"],
  [K.ClassDeclaration, "class"],
  [K.InterfaceDeclaration, "interface"],
  [K.TypeAliasDeclaration, "type"],
  [K.EnumDeclaration, "enum"],
  [K.EnumMember, "variant"],
  [K.ModuleDeclaration, "module"],
  [K.Constructor, "constructor"],
  [K.MethodDeclaration, "method"],
  [K.MethodSignature, "method"],
  [K.GetAccessor, "method"],
  [K.SetAccessor, "method"],
  [K.PropertyDeclaration, "field"],
  [K.PropertySignature, "field"],
]);
const TEST_CALL = /^(describe|it|test)\b/;

let file, printed;

// With several nodes, the first and last line of any of them is right.
function emit(status, kind, name, ...nodes) {
  const line = (position) => file.getLineAndCharacterOfPosition(position).line + 1;
  const starts = nodes.map((node) => line(node.getStart()));
  const ends = nodes.map((node) => line(node.getEnd()));
  printed.push(`${status} ${kind} ${starts} ${ends} ${name.replace(/\s+/g, " ")}`);
}

const isFunction = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
const definesCode = (node) => {
  const inner = node && ts.skipOuterExpressions(node);
  return inner && (isFunction(inner) || ts.isClassExpression(inner));
};

// An object with a function in it, or a call that is given one.
const holdsCode = (node) =>
  ts.isObjectLiteralExpression(node)
    ? node.properties.some((each) => each.body || (each.initializer && isOrHoldsCode(each.initializer)))
    : ts.isCallExpression(node) && node.arguments.some(isFunction);
const isOrHoldsCode = (node) => definesCode(node) || holdsCode(node);

function boundNames(name) {
  if (ts.isIdentifier(name)) return [name];
  return name.elements.flatMap((element) => (element.name ? boundNames(element.name) : []));
}

function visitVariables(statement) {
  const declarators = statement.declarationList.declarations;
  const isTop = ts.isSourceFile(statement.parent) || ts.isModuleBlock(statement.parent);
  const inFunction = ts.findAncestor(statement, ts.isFunctionLike);
  for (const declarator of declarators) {
    const spans = declarators.length === 1 ? [statement] : [statement, declarator];
    const value = declarator.initializer;
    for (const { text } of boundNames(declarator.name)) {
      if (isFunction(value)) emit("required", "function", text, ...spans);
      else if (isTop) emit("required", "variable", text, ...spans);
      else if (!inFunction || definesCode(value)) emit("optional", "variable", text, ...spans);
    }
  }
}

function visitOptional(node) {
  if (ts.isPropertyAssignment(node) && isOrHoldsCode(node.initializer)) {
    emit("optional", "method", node.name.getText(), node);
  } else if ((ts.isFunctionExpression(node) || ts.isClassExpression(node)) && node.name) {
    emit("optional", "function", node.name.text, node);
  } else if (ts.isAssignmentExpression(node) && definesCode(node.right)) {
    emit("optional", "function", (node.left.name ?? node.left).getText(), node);
  } else if (ts.isExportAssignment(node)) {
    emit(isFunction(node.expression) ? "required" : "optional", "function", "default", node);
  } else if (node.parent && ts.isParameterPropertyDeclaration(node, node.parent)) {
    emit("optional", "field", node.name.getText(), node);
  } else if (ts.isCallExpression(node) && node.arguments.some(isFunction)) {
    if (TEST_CALL.test(node.expression.getText())) emit("optional", "test", "*", node);
    else if (ts.isStringLiteralLike(node.arguments[0])) emit("optional", "function", "*", node);
  }
}

function visit(node) {
  const kind = KINDS.get(node.kind);
  if (kind) {
    const inLiteral = ts.isObjectLiteralExpression(node.parent) || ts.isTypeLiteralNode(node.parent);
    const name = node.name?.getText() ?? (kind === "constructor" ? kind : "default");
    emit(inLiteral ? "optional" : "required", kind, name, node);
  } else if (ts.isVariableStatement(node)) {
    visitVariables(node);
  } else {
    visitOptional(node);
  }
  ts.forEachChild(node, visit);
}

for (const path of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  file = ts.createSourceFile(path, fs.readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  printed = [`file ${path}`];
  if (file.parseDiagnostics.length) printed.push("rejected");
  else visit(file);
  console.log(printed.join("\n"));
}
