package sds.agent.inside;

import java.lang.instrument.ClassFileTransformer;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites each {@code new Princess(name, host, port)} in MegaMek and MekHQ as a call to the agent,
 * as their classes load. Nothing on disk changes.
 */
final class BotSwap implements ClassFileTransformer {
  static final String PRINCESS = "megamek/client/bot/princess/Princess";

  private static final String ARGUMENTS = "(Ljava/lang/String;Ljava/lang/String;I)";

  private final Consumer<String> onTrouble;

  /** {@code onTrouble} is told, in a sentence, of each place that is left to make a Princess. */
  BotSwap(Consumer<String> onTrouble) {
    this.onTrouble = onTrouble;
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] file) {
    boolean theirs = name != null && (name.startsWith("megamek/") || name.startsWith("mekhq/"));
    if (!theirs || !new String(file, StandardCharsets.ISO_8859_1).contains(PRINCESS)) {
      return null;
    }
    try {
      ClassReader reader = new ClassReader(file);
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(
          new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                int access, String method, String type, String signature, String[] thrown) {
              return new Swapper(super.visitMethod(access, method, type, signature, thrown), name);
            }
          },
          0);
      return writer.toByteArray();
    } catch (RuntimeException | LinkageError failure) {
      onTrouble.accept("SDS cannot read " + name + " (" + failure + ").");
      return null;
    }
  }

  /** Rewrites one method. */
  private final class Swapper extends MethodVisitor {
    private final String className;

    /** Princesses allocated and not yet constructed. With none, a call is a subclass's super(). */
    private int unconstructed;

    Swapper(MethodVisitor next, String className) {
      super(Opcodes.ASM9, next);
      this.className = className;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      if (opcode == Opcodes.NEW && type.equals(PRINCESS)) {
        unconstructed++;
      }
      super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String type, boolean onInterface) {
      if (unconstructed > 0 && owner.equals(PRINCESS) && method.equals("<init>")) {
        unconstructed--;
        if (type.equals(ARGUMENTS + "V")) {
          callAgent();
          return;
        }
        onTrouble.accept("SDS does not know the way in which " + className + " makes its bots.");
      }
      super.visitMethodInsn(opcode, owner, method, type, onInterface);
    }

    /**
     * The allocation stays, so that the method's stack frames hold. The stack has two references to
     * it under the agent's bot, and both are dropped.
     */
    private void callAgent() {
      String type = ARGUMENTS + "Ljava/lang/Object;";
      super.visitMethodInsn(Opcodes.INVOKESTATIC, "sds/agent/Agent", "bot", type, false);
      super.visitTypeInsn(Opcodes.CHECKCAST, PRINCESS);
      super.visitInsn(Opcodes.DUP_X2);
      super.visitInsn(Opcodes.POP);
      super.visitInsn(Opcodes.POP2);
    }
  }
}
