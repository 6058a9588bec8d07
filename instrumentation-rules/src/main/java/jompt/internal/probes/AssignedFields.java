package jompt.internal.probes;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import jompt.internal.classfiles.ClassFiles;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Reads in a class file which field gets the result of the call at a site. */
final class AssignedFields extends ClassVisitor {
  private final Site site;
  private final Set<String> fields = new HashSet<>();

  private AssignedFields(Site site) {
    super(Opcodes.ASM9);
    this.site = site;
  }

  /** Returns {@code Class.field}, or null unless exactly one field gets a call's result there. */
  static @Nullable String at(Site site, Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    // A loader of the application's own making is its code, which is not ours to run.
    if (loader == null || Frames.ownerOf(loader.getClass()) == Frames.Owner.APPLICATION) {
      return null;
    }
    AssignedFields found = new AssignedFields(site);
    try (InputStream in = loader.getResourceAsStream(type.getName().replace('.', '/') + ".class")) {
      if (in != null) {
        ClassFiles.reader(in.readAllBytes()).accept(found, ClassReader.SKIP_FRAMES);
      }
    } catch (IOException | RuntimeException unreadable) {
      return null;
    }
    return found.fields.size() == 1 ? found.fields.iterator().next() : null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return name.equals(site.methodName()) ? new Assignments() : null;
  }

  private final class Assignments extends MethodVisitor {
    private int line;
    private boolean followsCall;

    Assignments() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      followsCall = line == site.line();
    }

    @Override
    public void visitInsn(int opcode) {
      followsCall = false;
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
      followsCall = false;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if (followsCall
          && descriptor.startsWith("L")
          && (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC)) {
        fields.add(owner.substring(owner.lastIndexOf('/') + 1) + "." + name);
      }
      followsCall = false;
    }
  }
}
