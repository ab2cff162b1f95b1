package sds.compiler;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jdt.internal.compiler.ASTVisitor;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.Annotation;
import org.eclipse.jdt.internal.compiler.ast.Argument;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ConstructorDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ExplicitConstructorCall;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ImportReference;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import sds.compiler.Outline.Region;

/** Finds the regions of a source: its imports, classes, methods and guards. */
final class Outliner extends ASTVisitor {
  private static final String FEATURE = "sds/bridge/feature/Feature";

  /** What the build puts in place of a faulty guard's lambda, without its spaces. */
  private static final String CUT = "()->{thrownewLinkageError();}";

  private final Outline outline = new Outline();

  private Outliner() {}

  static Outline read(CompilationUnitDeclaration unit) {
    Outliner outliner = new Outliner();
    if (unit.isPackageInfo() && unit.currentPackage != null) {
      outliner.add("package", "", 0, 0).mark = mark(unit.currentPackage.annotations);
    } else if (unit.scope != null) {
      for (ImportReference named : all(unit.imports)) {
        outliner.add(
            "import",
            new String(named.getSimpleName()),
            named.declarationSourceStart,
            named.declarationEnd + 1);
      }
      all(unit.types).forEach(type -> outliner.addClass(type, ""));
      unit.traverse(outliner, unit.scope, false);
      unit.traverse(new References(outliner.outline, unit.compilationResult), unit.scope, false);
    }
    return outliner.outline;
  }

  static boolean overrides(AbstractMethodDeclaration method) {
    return all(method.annotations).stream().anyMatch(each -> isNamed(each, "Override"));
  }

  /** Notes a guard, which is {@code Feature.NAME.or(...)} or {@code Feature.NAME.run(...)}. */
  @Override
  public boolean visit(MessageSend send, BlockScope scope) {
    String method = new String(send.selector);
    if (send.arguments != null && (method.equals("or") || method.equals("run"))) {
      String receiver = send.receiver.toString();
      Expression guarded = send.arguments[send.arguments.length - 1];
      // A guard that has been cut no longer shields the code around it.
      if (receiver.matches("Feature\\.[A-Z_]+")
          && !CUT.equals(guarded.toString().replaceAll("\\s", ""))) {
        Region guard = add("guard", "", guarded.sourceStart, guarded.sourceEnd + 1);
        guard.mark = receiver.substring(receiver.indexOf('.') + 1);
        guard.anchor = send.nameSourceStart();
      }
    }
    return true;
  }

  /** A class with no name has no regions: it belongs to the code around it. */
  private void addClass(TypeDeclaration type, String outerMark) {
    if (type.binding == null) {
      return;
    }
    String name = Lineage.name(type.binding);
    Region region = add("class", name, type.declarationSourceStart, type.declarationSourceEnd + 1);
    region.mark = mark(type.annotations).isEmpty() ? outerMark : mark(type.annotations);
    for (AbstractMethodDeclaration method : all(type.methods)) {
      if (!method.isClinit()) {
        addMethod(method, name, type.binding.isPublic());
      }
    }
    if (name.equals(FEATURE)) {
      addCosts(type);
    }
    all(type.memberTypes).forEach(member -> addClass(member, region.mark));
  }

  private void addMethod(AbstractMethodDeclaration method, String holder, boolean inPublicClass) {
    List<String> parameters = new ArrayList<>();
    for (Argument argument : all(method.arguments)) {
      parameters.add(new String(argument.type.getLastToken()));
    }
    String selector = method.isConstructor() ? Lineage.CONSTRUCTOR : new String(method.selector);
    Region region =
        add(
            method.isConstructor() ? "constructor" : "method",
            References.methodName(holder, selector, parameters),
            method.declarationSourceStart,
            method.isDefaultConstructor()
                ? method.declarationSourceStart
                : method.declarationSourceEnd + 1);
    region.holder = holder;
    region.body = bodyStart(method);
    region.mark = mark(method.annotations);
    region.exposed = inPublicClass && (method.modifiers & ClassFileConstants.AccPublic) != 0;
    region.instance = !method.isConstructor() && !method.isStatic();
    region.overrides = overrides(method);
  }

  /** Where a method's statements begin, after any call of another constructor; or -1. */
  private static int bodyStart(AbstractMethodDeclaration method) {
    if (method.statements == null) {
      return -1;
    }
    ExplicitConstructorCall first =
        method.isConstructor() ? ((ConstructorDeclaration) method).constructorCall : null;
    return first == null || first.isImplicitSuper() ? method.bodyStart : first.sourceEnd + 1;
  }

  private void addCosts(TypeDeclaration features) {
    for (FieldDeclaration field : features.fields) {
      if (field.getKind() == FieldDeclaration.ENUM_CONSTANT) {
        Expression cost = ((AllocationExpression) field.initialization).arguments[0];
        outline.costs.put(new String(field.name), cost.constant.stringValue());
      }
    }
  }

  private Region add(String kind, String name, int start, int end) {
    Region region = new Region();
    region.kind = kind;
    region.name = name;
    region.start = start;
    region.end = end;
    outline.regions.add(region);
    return region;
  }

  /** The feature that a {@code PartOf} among the annotations names, or nothing. */
  private static String mark(Annotation[] annotations) {
    for (Annotation annotation : all(annotations)) {
      if (isNamed(annotation, "PartOf")) {
        return annotation.memberValuePairs()[0].value.toString().replace("Feature.", "");
      }
    }
    return "";
  }

  private static boolean isNamed(Annotation annotation, String name) {
    return name.equals(new String(annotation.type.getLastToken()));
  }

  private static <T> List<T> all(T[] nodes) {
    return nodes == null ? List.of() : List.of(nodes);
  }
}
