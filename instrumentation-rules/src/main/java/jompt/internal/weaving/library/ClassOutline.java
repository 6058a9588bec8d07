package jompt.internal.weaving.library;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import jompt.internal.classfiles.ClassFiles;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** What a class file declares, and what its methods call. Names are internal ones. */
final class ClassOutline extends ClassVisitor {
  /** The descriptor of each instance field. */
  final Map<String, String> fields = new HashMap<>();

  /** All but the compiler's bridges. */
  final List<MethodOutline> methods = new ArrayList<>();

  final byte[] classFile;
  final String name;
  final @Nullable String superName;
  final boolean isInterface;

  /** One call in a method. */
  record Invocation(String owner, String name, String descriptor, boolean isStatic) {}

  /** One method. */
  static final class MethodOutline extends MethodVisitor {
    final String name;
    final String descriptor;
    final boolean isStatic;
    final boolean hasCode;
    final List<Invocation> calls = new ArrayList<>();
    int locals;

    MethodOutline(int access, String name, String descriptor) {
      super(Opcodes.ASM9);
      this.name = name;
      this.descriptor = descriptor;
      isStatic = (access & Opcodes.ACC_STATIC) != 0;
      hasCode = (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String callee, String calleeDescriptor, boolean isInterface) {
      calls.add(new Invocation(owner, callee, calleeDescriptor, opcode == Opcodes.INVOKESTATIC));
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      locals = maxLocals;
    }

    /** Tests a name, or a name with the simple names of its parameters' types. */
    boolean matches(String pattern) {
      if (!pattern.startsWith(name + "(")) {
        return pattern.equals(name);
      }
      StringJoiner signature = new StringJoiner(",", name + "(", ")");
      for (Type parameter : Type.getArgumentTypes(descriptor)) {
        String type = parameter.getClassName();
        signature.add(type.substring(type.lastIndexOf('.') + 1));
      }
      return signature.toString().equals(pattern.replace(" ", ""));
    }
  }

  ClassOutline(byte[] classFile) {
    super(Opcodes.ASM9);
    ClassReader reader = ClassFiles.reader(classFile);
    this.classFile = classFile;
    name = reader.getClassName();
    superName = reader.getSuperName();
    isInterface = (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0;
    // No hook goes into the JDK's classes from here.
    reader.accept(
        this,
        ClassReader.SKIP_DEBUG
            | ClassReader.SKIP_FRAMES
            | (name.startsWith("java/") ? ClassReader.SKIP_CODE : 0));
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String field, String descriptor, String signature, Object value) {
    if ((access & Opcodes.ACC_STATIC) == 0) {
      fields.put(field, descriptor);
    }
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    if ((access & Opcodes.ACC_BRIDGE) != 0) {
      return null;
    }
    MethodOutline outline = new MethodOutline(access, method, descriptor);
    methods.add(outline);
    return outline;
  }
}
