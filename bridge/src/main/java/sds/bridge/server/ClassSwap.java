package sds.bridge.server;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;

/**
 * Loads one of MegaMek's classes with a stand-in for a class that it uses. Only the copy in this
 * JVM's memory changes.
 */
public final class ClassSwap {
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;

  /** The size of a constant pool entry, by its tag (JVM specification, 4.4). */
  private static final int[] SIZES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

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
      byte[] swapped = swap(original.readAllBytes(), internal(used), internal(standIn));
      MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup()).defineClass(swapped);
    } catch (IOException | IllegalAccessException | LinkageError e) {
      throw new IllegalStateException("MegaMek's " + simpleName + " cannot be adapted: " + e, e);
    }
  }

  private static String internal(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  private static byte[] swap(byte[] classFile, String used, String standIn) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(in.readLong()); // magic number and version
    int constants = in.readUnsignedShort();
    out.writeShort(constants);
    boolean found = false;
    for (int i = 1; i < constants; i++) {
      int tag = in.readUnsignedByte();
      out.writeByte(tag);
      if (tag == UTF8) {
        String text = in.readUTF();
        found |= text.equals(used);
        out.writeUTF(
            text.equals(used) ? standIn : text.replace("L" + used + ";", "L" + standIn + ";"));
      } else {
        out.write(in.readNBytes(SIZES[tag]));
        if (tag == LONG || tag == DOUBLE) {
          i++; // these fill two slots
        }
      }
    }
    if (!found) {
      throw new IOException("it does not use " + used);
    }
    in.transferTo(out);
    return bytes.toByteArray();
  }
}
