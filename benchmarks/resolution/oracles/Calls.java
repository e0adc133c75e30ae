// Calls as javac resolves them. Usage: java Calls.java ROOT [JAVAC_OPTION...]
// this(...), super(...), enum constants and method references are left out.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class Calls extends TreePathScanner<Void, Void> {
  static Path root;
  static Trees trees;

  public static void main(String[] args) throws Exception {
    root = Path.of(args[0]).toRealPath();
    var sources = Files.walk(root).filter(p -> p.toString().endsWith(".java")).sorted().toList();
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
    var options = new ArrayList<>(List.of("-proc:none", "-nowarn"));
    options.addAll(List.of(args).subList(1, args.length));
    var task = (JavacTask) compiler.getTask(
        null, files, null, options, null, files.getJavaFileObjectsFromPaths(sources));
    trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();
    for (var unit : units) new Calls().scan(unit, null);
  }

  @Override public Void visitMethodInvocation(MethodInvocationTree call, Void v) {
    emit(call.getMethodSelect());
    return super.visitMethodInvocation(call, v);
  }

  @Override public Void visitNewClass(NewClassTree call, Void v) {
    emit(call.getIdentifier() instanceof ParameterizedTypeTree p ? p.getType() : call.getIdentifier());
    return super.visitNewClass(call, v);
  }

  void emit(Tree callee) {
    var unit = getCurrentPath().getCompilationUnit();
    var element = trees.getElement(new TreePath(getCurrentPath(), callee));
    long end = trees.getSourcePositions().getEndPosition(unit, callee);
    if (end < 0 || element == null || element.getKind() == ElementKind.CONSTRUCTOR) return;
    if (element.asType().getKind() == javax.lang.model.type.TypeKind.ERROR) return;
    String name = element.getSimpleName().toString(), target = "null, \"target_line\": null, \"kind\": null";
    var declaration = trees.getPath(element);
    if (declaration != null) {
      target = "\"%s\", \"target_line\": %d, \"kind\": \"%s\"".formatted(path(declaration.getCompilationUnit()),
          nameLine(declaration, name), element instanceof TypeElement ? "constructor" : "method");
    } else if (trees.getPath(element.getEnclosingElement()) != null) {
      return; // implicit, as an enum's values()
    }
    var lines = unit.getLineMap();
    long start = end - name.length(), line = lines.getLineNumber(start);
    System.out.printf("{\"path\": \"%s\", \"line\": %d, \"column\": %d, \"name\": \"%s\", \"target_path\": %s}%n",
        path(unit), line, start - lines.getStartPosition(line) + 1, name, target);
  }

  /** The API has no position for a name: it is its first occurrence after the modifiers and return type. */
  static long nameLine(TreePath declaration, String name) {
    var unit = declaration.getCompilationUnit();
    var positions = trees.getSourcePositions();
    Tree leaf = declaration.getLeaf();
    Tree before = leaf instanceof MethodTree m ? m.getReturnType() : ((ClassTree) leaf).getModifiers();
    long from = Math.max(positions.getStartPosition(unit, leaf), positions.getEndPosition(unit, before));
    try {
      return unit.getLineMap().getLineNumber(unit.getSourceFile().getCharContent(true).toString().indexOf(name, (int) from));
    } catch (java.io.IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
  }

  static Path path(CompilationUnitTree unit) {
    return root.relativize(Path.of(unit.getSourceFile().toUri()));
  }
}
