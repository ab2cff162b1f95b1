package sds.compiler;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.batch.CompilationUnit;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;

/**
 * Runs the Eclipse compiler for {@code sds.megamek.building.compiler}, and tells it what each
 * source declares, calls and gets wrong. A request and its answer are a line of JSON each.
 */
public final class CompileServer {
  private static final Map<String, String> OPTIONS =
      Map.of(
          CompilerOptions.OPTION_Compliance, CompilerOptions.VERSION_11,
          CompilerOptions.OPTION_Source, CompilerOptions.VERSION_11,
          CompilerOptions.OPTION_TargetPlatform, CompilerOptions.VERSION_11,
          CompilerOptions.OPTION_LocalVariableAttribute, CompilerOptions.GENERATE,
          CompilerOptions.OPTION_MaxProblemPerUnit, "10000");

  private CompileServer() {}

  private static final class Request {
    List<String> classpath;

    /** The text of each source, by its path. */
    Map<String, String> sources;

    /** The folder for class files, or null to write none. */
    String output;

    /** A member to hide from the compiler, in each of the classes given by its binary name. */
    Map<String, String> hidden;
  }

  /** Answers requests until standard input ends. */
  public static void main(String[] args) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var output = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    Gson gson = new Gson();
    Library library = null;
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Request request = gson.fromJson(line, Request.class);
      if (library == null || !library.paths.equals(request.classpath)) {
        library = new Library(request.classpath);
      }
      library.hidden = request.hidden;
      output.println(gson.toJson(compile(request, library)));
    }
  }

  private static Map<String, Outline> compile(Request request, Library library) {
    Map<String, Outline> outlines = new TreeMap<>();
    Compiler compiler =
        new Compiler(
            library,
            DefaultErrorHandlingPolicies.proceedWithAllProblems(),
            new CompilerOptions(OPTIONS),
            result -> {
              // A compilation that is abandoned has errors and no outline.
              outlines
                  .computeIfAbsent(new String(result.getFileName()), name -> new Outline())
                  .addErrors(result);
              write(result, request.output);
            },
            new DefaultProblemFactory(Locale.ENGLISH)) {
          @Override
          public void process(CompilationUnitDeclaration unit, int index) {
            super.process(unit, index);
            outlines.put(new String(unit.getFileName()), Outliner.read(unit));
          }
        };
    compiler.compile(
        request.sources.entrySet().stream()
            .map(file -> new CompilationUnit(file.getValue().toCharArray(), file.getKey(), null))
            .toArray(CompilationUnit[]::new));
    return outlines;
  }

  private static void write(CompilationResult result, String folder) {
    if (folder == null) {
      return;
    }
    try {
      for (ClassFile compiled : result.getClassFiles()) {
        Path file = Path.of(folder, new String(compiled.fileName()) + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, compiled.getBytes());
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
