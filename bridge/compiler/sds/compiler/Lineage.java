package sds.compiler;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;

/** A class with all that it inherits from, nearest first. */
final class Lineage {
  static final String CONSTRUCTOR = "<init>";

  private final Set<ReferenceBinding> types = new LinkedHashSet<>();

  Lineage(TypeBinding type) {
    add(type);
  }

  /** A class's binary name, such as {@code megamek/common/MovePath$MoveStepType}. */
  static String name(TypeBinding type) {
    char[] name = type.erasure().constantPoolName();
    return name == null ? "" : new String(name);
  }

  static boolean isMegaMek(TypeBinding type) {
    return type != null && type.isValidBinding() && name(type).startsWith("megamek/");
  }

  /** Those of the classes that are MegaMek's. */
  List<ReferenceBinding> inMegaMek() {
    return types.stream().filter(Lineage::isMegaMek).collect(Collectors.toList());
  }

  /** Whether the JDK or a library gives the class a method of this name. */
  boolean hasForeignMethod(String name) {
    return types.stream()
        .filter(type -> !isMegaMek(type) && !name(type).startsWith("sds/"))
        .anyMatch(type -> type.getMethods(name.toCharArray()).length > 0);
  }

  /** MegaMek's classes that declare a method or a field of this name. */
  List<String> declarers(String member) {
    char[] name = member.toCharArray();
    return inMegaMek().stream()
        .limit(member.equals(CONSTRUCTOR) ? 1 : Long.MAX_VALUE)
        .filter(type -> type.getMethods(name).length > 0 || type.getField(name, true) != null)
        .map(Lineage::name)
        .collect(Collectors.toList());
  }

  /** The field of this name, or null. */
  FieldBinding field(char[] name) {
    return types.stream()
        .map(type -> type.getField(name, true))
        .filter(field -> field != null)
        .findFirst()
        .orElse(null);
  }

  /** The members of MegaMek's classes that are not private, as {@code Class.name(types): type}. */
  List<String> signatures() {
    List<String> found = new ArrayList<>();
    for (ReferenceBinding type : inMegaMek()) {
      String prefix = new String(type.sourceName()) + ".";
      for (MethodBinding method : type.availableMethods()) {
        if (!method.isPrivate()) {
          List<String> parameters = new ArrayList<>();
          List.of(method.parameters).forEach(parameter -> parameters.add(brief(parameter)));
          String call = new String(method.selector) + "(" + String.join(", ", parameters) + ")";
          found.add(prefix + call + ": " + brief(method.returnType));
        }
      }
      for (FieldBinding field : type.availableFields()) {
        if (!field.isPrivate()) {
          found.add(prefix + new String(field.name) + ": " + brief(field.type));
        }
      }
    }
    return found;
  }

  private static String brief(TypeBinding type) {
    return new String(type.shortReadableName());
  }

  private void add(TypeBinding type) {
    if (!(type instanceof ReferenceBinding) || !type.isValidBinding()) {
      return;
    }
    ReferenceBinding erased = (ReferenceBinding) type.erasure();
    if (types.add(erased)) {
      add(erased.superclass());
      if (erased.superInterfaces() != null) {
        List.of(erased.superInterfaces()).forEach(this::add);
      }
    }
  }
}
