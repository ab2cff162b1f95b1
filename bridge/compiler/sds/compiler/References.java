package sds.compiler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.jdt.internal.compiler.ASTVisitor;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.ExplicitConstructorCall;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FieldReference;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.ast.MethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.QualifiedAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.QualifiedNameReference;
import org.eclipse.jdt.internal.compiler.ast.QualifiedTypeReference;
import org.eclipse.jdt.internal.compiler.ast.ReferenceExpression;
import org.eclipse.jdt.internal.compiler.ast.SingleNameReference;
import org.eclipse.jdt.internal.compiler.ast.SingleTypeReference;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.ClassScope;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ProblemMethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.VariableBinding;
import sds.compiler.Outline.Call;
import sds.compiler.Outline.Use;

/** Finds where a source calls the bridge's own code, and where it names something of MegaMek's. */
final class References extends ASTVisitor {
  private static final List<String> OF_EVERY_ENUM = List.of("values", "valueOf");

  private final Outline outline;
  private final CompilationResult result;

  References(Outline outline, CompilationResult result) {
    this.outline = outline;
    this.result = result;
  }

  static String methodName(String holder, String selector, List<String> parameters) {
    return holder + "." + selector + "(" + String.join(",", parameters) + ")";
  }

  @Override
  public boolean visit(MessageSend send, BlockScope scope) {
    guess(send.receiver, send.selector, send.nameSourceStart());
    method(
        send.binding, send.actualReceiverType, new String(send.selector), send.nameSourceStart());
    return true;
  }

  @Override
  public boolean visit(ReferenceExpression reference, BlockScope scope) {
    if (reference.isConstructorReference()) {
      constructor(reference.binding, reference.lhs.resolvedType, reference);
    } else {
      guess(reference.lhs, reference.selector, reference.nameSourceStart);
      String name = new String(reference.selector);
      method(reference.binding, reference.lhs.resolvedType, name, reference.nameSourceStart);
    }
    return true;
  }

  @Override
  public boolean visit(AllocationExpression allocation, BlockScope scope) {
    if (allocation.type != null) {
      guess(allocation.type, Lineage.CONSTRUCTOR.toCharArray(), allocation.sourceStart);
      constructor(allocation.binding, allocation.type.resolvedType, allocation.type);
    }
    return true;
  }

  @Override
  public boolean visit(QualifiedAllocationExpression allocation, BlockScope scope) {
    return visit((AllocationExpression) allocation, scope);
  }

  @Override
  public boolean visit(ExplicitConstructorCall call, BlockScope scope) {
    // The call in a class with no name was counted as its allocation.
    if (scope != null && !scope.enclosingSourceType().isAnonymousType()) {
      ReferenceBinding own = scope.enclosingSourceType();
      constructor(call.binding, call.isSuperAccess() ? own.superclass() : own, call);
    }
    return true;
  }

  @Override
  public boolean visit(MethodDeclaration method, ClassScope scope) {
    if (scope != null && Outliner.overrides(method)) {
      member(scope.referenceContext.binding, new String(method.selector), method.sourceStart);
    }
    return true;
  }

  @Override
  public boolean visit(FieldReference field, BlockScope scope) {
    field(field.actualReceiverType, field.token, field.nameSourceStart());
    return true;
  }

  @Override
  public boolean visit(SingleNameReference name, BlockScope scope) {
    if (name.binding instanceof FieldBinding) {
      field(((FieldBinding) name.binding).declaringClass, name.token, name.sourceStart);
    } else if (name.binding instanceof TypeBinding) {
      type((TypeBinding) name.binding, name.sourceStart);
    }
    return true;
  }

  /** The compiler keeps little of a dotted name that fails, so it is followed here afresh. */
  @Override
  public boolean visit(QualifiedNameReference name, BlockScope scope) {
    if (scope == null) {
      return true;
    }
    Binding found = scope.getBinding(name.tokens[0], Binding.VARIABLE | Binding.TYPE, name, false);
    if (found instanceof FieldBinding) {
      field(((FieldBinding) found).declaringClass, name.tokens[0], name.sourceStart);
    }
    for (int at = 1; at < name.tokens.length && found != null && found.isValidBinding(); at++) {
      int start = (int) (name.sourcePositions[at] >>> Integer.SIZE);
      if (found instanceof VariableBinding) {
        found = field(((VariableBinding) found).type, name.tokens[at], start);
      } else {
        ReferenceBinding owner = (ReferenceBinding) found;
        type(owner, name.sourceStart);
        found = owner.getMemberType(name.tokens[at]);
        found = found != null ? found : field(owner, name.tokens[at], start);
      }
    }
    return true;
  }

  @Override
  public boolean visit(SingleTypeReference type, BlockScope scope) {
    return type(type.resolvedType, type.sourceStart);
  }

  @Override
  public boolean visit(SingleTypeReference type, ClassScope scope) {
    return type(type.resolvedType, type.sourceStart);
  }

  @Override
  public boolean visit(QualifiedTypeReference type, BlockScope scope) {
    return type(type.resolvedType, type.sourceStart);
  }

  private boolean type(TypeBinding type, int start) {
    if (Lineage.isMegaMek(type)) {
      use(type, "", start, start + 1).declarers = List.of(Lineage.name(type));
    }
    return true;
  }

  private void method(MethodBinding method, TypeBinding receiver, String name, int start) {
    if (!isOwnCall(method, start) && receiver != null) {
      member(receiver, name, start);
    }
  }

  private void constructor(MethodBinding constructor, TypeBinding type, ASTNode node) {
    if (!isOwnCall(constructor, node.sourceStart)
        && Lineage.isMegaMek(type)
        && !type.isInterface()) {
      describe(use(type, Lineage.CONSTRUCTOR, node.sourceStart, node.sourceEnd + 1), type);
    }
  }

  /**
   * The compiler does not resolve all the calls around a fault, so there they are noted as spelt.
   */
  private void guess(Expression receiver, char[] selector, int start) {
    if (!result.hasErrors()) {
      return;
    }
    String holder = receiver.toString();
    if (receiver.resolvedType != null && receiver.resolvedType.isValidBinding()) {
      holder = new String(receiver.resolvedType.erasure().sourceName());
    } else if (receiver.isThis()) {
      holder = new String(result.compilationUnit.getMainTypeName());
    }
    outline.guesses.add(new Call(start, holder + "." + new String(selector)));
  }

  /** Notes a call if it is of the bridge's own code, and says whether it is. */
  private boolean isOwnCall(MethodBinding called, int start) {
    MethodBinding method =
        called instanceof ProblemMethodBinding
            ? ((ProblemMethodBinding) called).closestMatch
            : called;
    if (method == null || method.declaringClass == null || !isOwn(method.declaringClass)) {
      return false;
    }
    List<String> parameters = new ArrayList<>();
    for (TypeBinding parameter : method.original().parameters) {
      parameters.add(new String(parameter.leafComponentType().sourceName()));
    }
    String holder = Lineage.name(method.declaringClass);
    call(start, methodName(holder, new String(method.selector), parameters));
    return true;
  }

  private FieldBinding field(TypeBinding receiver, char[] name, int start) {
    FieldBinding field = new Lineage(receiver).field(name);
    if (field != null && isOwn(field.declaringClass)) {
      call(start, Lineage.name(field.declaringClass));
    } else {
      member(receiver, new String(name), start);
    }
    return field;
  }

  private void member(TypeBinding receiver, String name, int start) {
    Lineage lineage = new Lineage(receiver);
    if (!lineage.inMegaMek().isEmpty()
        && !lineage.hasForeignMethod(name)
        && !OF_EVERY_ENUM.contains(name)) {
      describe(use(lineage.inMegaMek().get(0), name, start, start + name.length()), receiver);
    }
  }

  private void describe(Use use, TypeBinding receiver) {
    Lineage lineage = new Lineage(receiver);
    use.declarers = lineage.declarers(use.name);
    if (result.hasErrors()
        && Arrays.stream(result.getErrors())
            .anyMatch(
                fault -> fault.getSourceStart() < use.end && use.start <= fault.getSourceEnd())) {
      use.offered = lineage.signatures();
      use.ancestors =
          lineage.inMegaMek().stream()
              .map(type -> new String(type.sourceName()))
              .collect(Collectors.toList());
    }
  }

  private Use use(TypeBinding owner, String name, int start, int end) {
    Use use = new Use();
    use.owner = new String(owner.erasure().sourceName());
    use.name = name;
    use.start = start;
    use.end = end;
    outline.uses.add(use);
    return use;
  }

  private void call(int start, String target) {
    outline.calls.add(new Call(start, target));
  }

  private static boolean isOwn(TypeBinding type) {
    return Lineage.name(type).startsWith("sds/bridge/");
  }
}
