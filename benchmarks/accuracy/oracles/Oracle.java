// Java's declarations, according to javac's tree.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

public class Oracle extends TreePathScanner<Void, Void> {
    private static final PrintWriter OUT = new PrintWriter(System.out, false, StandardCharsets.UTF_8);

    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final String text;

    Oracle(CompilationUnitTree unit, SourcePositions positions) throws IOException {
        this.unit = unit;
        this.positions = positions;
        this.text = unit.getSourceFile().getCharContent(true).toString();
    }

    private long start(Tree tree) {
        return positions.getStartPosition(unit, tree);
    }

    private long end(Tree tree) {
        return positions.getEndPosition(unit, tree);
    }

    private long line(long position) {
        return unit.getLineMap().getLineNumber(position);
    }

    private void emit(String status, String kind, Object name, Tree tree) {
        OUT.printf("%s %s %d %d %s\n", status, kind, line(start(tree)), line(end(tree) - 1), name);
    }

    @Override
    public Void visitPackage(PackageTree tree, Void unused) {
        emit("optional", "module", "*", tree);
        return null;
    }

    @Override
    public Void visitModule(ModuleTree tree, Void unused) {
        emit("optional", "module", "*", tree);
        return null;
    }

    @Override
    public Void visitClass(ClassTree type, Void unused) {
        if (!type.getSimpleName().isEmpty()) {
            emit("required", "class", type.getSimpleName(), type);
        }
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree method && method.getReturnType() == null) {
                emit("required", "constructor", type.getSimpleName(), method);
            } else if (member instanceof MethodTree method) {
                emit("required", "method", method.getName(), method);
            } else if (member instanceof VariableTree field) {
                field(field, type);
            }
        }
        return super.visitClass(type, unused);
    }

    private void field(VariableTree field, ClassTree type) {
        boolean isStatic = field.getModifiers().getFlags().contains(javax.lang.model.element.Modifier.STATIC);
        if (type.getKind() == Tree.Kind.RECORD && !isStatic) {
            OUT.printf("optional field %d %d %s\n", line(start(type)), line(end(type) - 1), field.getName());
            return;
        }
        // javac starts both fields of `int a, b;` at `int`. The whole statement is right too,
        // and so is the field's own part of it.
        long ownStart = start(field), statementEnd = end(field);
        for (Tree other : type.getMembers()) {
            if (other instanceof VariableTree && start(other) == start(field)) {
                statementEnd = end(other);
                if (end(other) < end(field)) {
                    ownStart = text.indexOf(field.getName().toString(), (int) end(other));
                }
            }
        }
        OUT.printf("required field %d,%d %d,%d %s\n", line(start(field)), line(ownStart),
                line(end(field) - 1), line(statementEnd - 1), field.getName());
    }

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        for (String path : new BufferedReader(new InputStreamReader(System.in)).lines().toList()) {
            OUT.print("file " + path + "\n");
            var problems = new DiagnosticCollector<JavaFileObject>();
            var task = (JavacTask) compiler.getTask(
                    null, files, problems, List.of("-proc:none"), null, files.getJavaFileObjects(path));
            CompilationUnitTree unit = task.parse().iterator().next();
            if (problems.getDiagnostics().stream().anyMatch(it -> it.getKind() == Diagnostic.Kind.ERROR)) {
                OUT.print("rejected\n");
            } else {
                new Oracle(unit, Trees.instance(task).getSourcePositions()).scan(unit, null);
            }
        }
        OUT.flush();
    }
}
