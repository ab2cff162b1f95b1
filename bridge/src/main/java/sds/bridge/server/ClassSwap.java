package sds.bridge.server;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;

/**
 * Loads one of MegaMek's classes with a stand-in for a class that it uses. Only the copy in this
 * JVM's memory changes.
 */
public final class ClassSwap {
  private ClassSwap() {}

  /**
   * Defines the class {@code simpleName} of the neighbour's package, with each mention of {@code
   * used} replaced by {@code standIn}.
   *
   * @throws IllegalStateException if the class is loaded already, or does not mention {@code used}
   */
  public static void define(
      Class<?> neighbour, String simpleName, Class<?> used, Class<?> standIn) {
    try (InputStream original = neighbour.getResourceAsStream(simpleName + ".class")) {
      if (original == null) {
        throw new IOException("there is no such class");
      }
      byte[] swapped = swap(original.readAllBytes(), Type.getType(used), Type.getType(standIn));
      MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup()).defineClass(swapped);
    } catch (IOException | IllegalAccessException | LinkageError e) {
      throw new IllegalStateException("MegaMek's " + simpleName + " cannot be adapted: " + e, e);
    }
  }

  private static byte[] swap(byte[] classFile, Type used, Type standIn) throws IOException {
    Set<String> mentioned = new HashSet<>();
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile) {
      @Override
      public String readUTF8(int offset, char[] buffer) {
        String text = super.readUTF8(offset, buffer);
        mentioned.add(text);
        if (used.getInternalName().equals(text)) {
          return standIn.getInternalName();
        }
        return text == null ? null : text.replace(used.getDescriptor(), standIn.getDescriptor());
      }
    }.accept(writer, 0);
    if (!mentioned.contains(used.getInternalName())) {
      throw new IOException("it does not use " + used.getClassName());
    }
    return writer.toByteArray();
  }
}
