package sds.compiler;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.ZipFile;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.batch.FileSystem;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.IBinaryType;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;
import org.eclipse.jdt.internal.compiler.util.Util;

/** The classes to compile against, each read once. A member can be hidden, to rehearse its loss. */
final class Library extends FileSystem {
  private static final char UTF8_CONSTANT = 1;

  final List<String> paths;

  /** The name of the member that is hidden in a class, by the class's binary name. */
  Map<String, String> hidden = Map.of();

  private final Map<String, Optional<NameEnvironmentAnswer>> answers = new HashMap<>();

  Library(List<String> paths) {
    super(entries(paths), null, false);
    this.paths = paths;
  }

  @Override
  public NameEnvironmentAnswer findType(char[][] compoundName, char[] module) {
    String name = new String(CharOperation.concatWith(compoundName, '/'));
    NameEnvironmentAnswer answer =
        answers
            .computeIfAbsent(
                new String(module) + ":" + name,
                key -> Optional.ofNullable(super.findType(compoundName, module)))
            .orElse(null);
    if (answer == null) {
      return null;
    }
    // A compilation writes in the answer that it is given, so each has a new one.
    IBinaryType type = hidden.containsKey(name) ? without(name) : answer.getBinaryType();
    return new NameEnvironmentAnswer(type, null, answer.moduleName());
  }

  @Override
  public NameEnvironmentAnswer findType(char[] type, char[][] inPackage, char[] module) {
    return findType(CharOperation.arrayConcat(inPackage, type), module);
  }

  /** The class with the hidden member's name misspelt, which keeps the file's layout. */
  private IBinaryType without(String name) {
    String member = hidden.get(name);
    String header = "" + UTF8_CONSTANT + (char) 0 + (char) member.length();

    try (var jar = new ZipFile(jarOf(name))) {
      byte[] original = Util.getZipEntryByteContent(jar.getEntry(name + ".class"), jar);
      byte[] changed =
          new String(original, StandardCharsets.ISO_8859_1)
              .replace(header + member, header + "$" + member.substring(1))
              .getBytes(StandardCharsets.ISO_8859_1);
      return new ClassFileReader(changed, (name + ".class").toCharArray());
    } catch (IOException | ClassFormatException failure) {
      throw new IllegalStateException("Cannot hide " + member + " in " + name, failure);
    }
  }

  private String jarOf(String name) {
    String inPackage = name.substring(0, name.lastIndexOf('/'));
    for (Classpath entry : classpaths) {
      if (entry.getPath().endsWith(".jar") && entry.isPackage(inPackage, null)) {
        return entry.getPath();
      }
    }
    throw new IllegalStateException("No jar holds " + name);
  }

  private static Classpath[] entries(List<String> paths) {
    List<Classpath> entries = new ArrayList<>(Util.collectPlatformLibraries(Util.getJavaHome()));
    paths.forEach(path -> entries.add(getClasspath(path, null, null)));
    return entries.stream().filter(Objects::nonNull).toArray(Classpath[]::new);
  }
}
