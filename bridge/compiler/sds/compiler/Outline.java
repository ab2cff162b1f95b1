package sds.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.internal.compiler.CompilationResult;

/**
 * What the compiler found in one source. {@code sds.megamek.building.compiler} has the same fields,
 * and says what each means. A span of text includes its start and not its end.
 */
final class Outline {
  final List<Region> regions = new ArrayList<>();
  final List<Call> calls = new ArrayList<>();
  final List<Call> guesses = new ArrayList<>();
  final List<Use> uses = new ArrayList<>();
  final List<Fault> faults = new ArrayList<>();
  final Map<String, String> costs = new TreeMap<>();

  static final class Region {
    String kind;
    String name;
    int start;
    int end;
    int anchor = -1;
    int body = -1;
    String holder = "";
    String mark = "";
    boolean exposed;
    boolean instance;
    boolean overrides;
  }

  static final class Call {
    final int start;
    final String target;

    Call(int start, String target) {
      this.start = start;
      this.target = target;
    }
  }

  static final class Use {
    int start;
    int end;
    String owner;
    String name;
    List<String> declarers = List.of();
    List<String> ancestors = List.of();
    List<String> offered = List.of();
  }

  static final class Fault {
    int start;
    int end;
    int line;
    String message;
  }

  void addErrors(CompilationResult result) {
    if (!result.hasErrors()) {
      return;
    }
    for (IProblem problem : result.getErrors()) {
      Fault fault = new Fault();
      fault.start = problem.getSourceStart();
      fault.end = problem.getSourceEnd() + 1;
      fault.line = problem.getSourceLineNumber();
      fault.message = problem.getMessage();
      faults.add(fault);
    }
  }
}
