package judge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles a submission into .classes, and then ../suite into .suite. Arguments: the libraries' class path, the
 * compiler's flags on a line each, and the submission's sources.
 */
public final class Compiler {
  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
  private final List<String> flags;

  private Compiler(String flags) {
    this.flags = flags.lines().collect(Collectors.toList());
  }

  public static void main(String[] arguments) throws IOException {
    Compiler compiler = new Compiler(arguments[1]);
    List<String> own = Arrays.asList(arguments).subList(2, arguments.length);
    String libraries = arguments[0].isEmpty() ? ".classes" : arguments[0] + ":.classes";
    if (!compiler.compile(own, libraries, ".classes", compiler.files, null)) System.exit(1);

    System.err.println("Compiling the suite:");
    List<String> suite;
    try (Stream<Path> all = Files.walk(Path.of("../suite/."))) {
      suite = all.map(Path::toString).filter(name -> name.endsWith(".java")).sorted().collect(Collectors.toList());
    }
    Set<String> hidden = new HashSet<>(Files.readAllLines(Path.of(".judge/hidden.txt")));
    String path = System.getProperty("java.class.path") + ":" + libraries;
    if (!compiler.compile(suite, path, ".suite", compiler.without(hidden), Compiler::print)) System.exit(1);
  }

  private boolean compile(
      List<String> sources, String path, String out, JavaFileManager manager,
      DiagnosticListener<JavaFileObject> listener)
      throws IOException {
    Files.createDirectories(Path.of(out));
    List<String> options = new ArrayList<>(flags);
    options.addAll(List.of("-proc:none", "-implicit:none", "-nowarn", "-parameters", "-XDstringConcat=inline"));
    options.addAll(List.of("-sourcepath", out, "-cp", path, "-d", out));
    return sources.isEmpty()
        || javac.getTask(null, manager, listener, options, null, files.getJavaFileObjectsFromStrings(sources)).call();
  }

  /** One line an error, and no line of the suite. */
  private static void print(Diagnostic<? extends JavaFileObject> error) {
    if (error.getKind() != Diagnostic.Kind.ERROR) return;
    String file = error.getSource() == null ? "javac" : Path.of(error.getSource().getName()).getFileName().toString();
    String message = error.getMessage(Locale.ROOT).replaceAll(";?\\s*\n\\s*", "; ").replaceAll(" +", " ");
    System.err.println(file + ":" + error.getLineNumber() + ": error: " + message);
  }

  /** The compiler's files, less the submission's classes of these names. */
  private JavaFileManager without(Set<String> hidden) {
    return new ForwardingJavaFileManager<JavaFileManager>(files) {
      @Override
      public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean deep)
          throws IOException {
        List<JavaFileObject> kept = new ArrayList<>();
        for (JavaFileObject file : super.list(location, name, kinds, deep)) {
          String path = file.getName();
          String simple = path.substring(path.lastIndexOf('/') + 1).replace(".class", "");
          if (!path.startsWith(".classes/") || !hidden.contains(simple)) kept.add(file);
        }
        return kept;
      }
    };
  }
}
