package jompt.internal.packaging;

import java.util.List;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.weaving.rules.FaultCode;
import jompt.internal.weaving.rules.HookMethod;
import jompt.internal.weaving.rules.RuleClass;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Writes the {@link HookMethod#gate gate} of each hook that takes its thread's record:
 *
 * <pre>
 * try {
 *   thread = Hooks.enter();
 *   if (thread == null) return null;
 *   depth = thread.top.depth; token = hook(thread, ...); thread.busy = false; return token;
 * } catch (Throwable t) { note the fault; leave the thread for recovery at depth; return null; }
 * </pre>
 *
 * A hook that gets a scope as its token takes the thread and the depth from that.
 */
final class Gates {
  private static final String HOOKS = "jompt/internal/rules/Hooks";
  private static final Type THREAD = Type.getType(ThreadRecord.class);
  private static final Type SCOPE = Type.getType(Scope.class);
  private static final Type OBJECT = Type.getType(Object.class);

  private final HookMethod hook;
  private final HookMethod gate;
  private final MethodVisitor code;
  private final int thread;
  private final int depth;

  private Gates(HookMethod hook, ClassWriter writer) {
    this.hook = hook;
    gate = hook.gate();
    code =
        writer.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
            gate.name(),
            gate.descriptor(),
            null,
            null);
    thread = slotOf(gate.parameters().size());
    depth = thread + 1;
  }

  /** Returns a class with its gates. One that is no rule stays as it is. */
  static byte[] addTo(byte[] classFile) {
    List<HookMethod> hooks =
        new RuleClass(classFile).hooks().stream().filter(HookMethod::takesThread).toList();
    if (hooks.isEmpty()) {
      return classFile;
    }
    ClassReader reader = new ClassReader(classFile);
    ClassWriter marked = new ClassWriter(0);
    reader.accept(new HooksIntoGates(marked, hooks), 0);
    // This one copies what is there, and computes frames only for what is added.
    reader = new ClassReader(marked.toByteArray());
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_FRAMES);
    reader.accept(writer, 0);
    hooks.forEach(hook -> new Gates(hook, writer).write());
    return writer.toByteArray();
  }

  /** Has each hook inlined, so that the JIT does not compile it both alone and in its gate. */
  private static final class HooksIntoGates extends ClassVisitor {
    private final List<HookMethod> hooks;

    HooksIntoGates(ClassVisitor next, List<HookMethod> hooks) {
      super(Opcodes.ASM9, next);
      this.hooks = hooks;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (hooks.stream().anyMatch(hook -> hook.name().equals(name))) {
        method.visitAnnotation("Ljdk/internal/vm/annotation/ForceInline;", true).visitEnd();
      }
      return method;
    }
  }

  private void write() {
    Label start = new Label();
    Label handler = new Label();
    Label skipped = new Label();
    code.visitAnnotation("Ljdk/internal/vm/annotation/DontInline;", true).visitEnd();
    code.visitCode();
    code.visitTryCatchBlock(start, handler, handler, Type.getInternalName(Throwable.class));
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitVarInsn(Opcodes.ASTORE, thread);
    code.visitInsn(Opcodes.ICONST_0);
    code.visitVarInsn(Opcodes.ISTORE, depth);

    code.visitLabel(start);
    enter(skipped);
    callHook();
    code.visitVarInsn(Opcodes.ALOAD, thread);
    code.visitInsn(Opcodes.ICONST_0);
    code.visitFieldInsn(Opcodes.PUTFIELD, THREAD.getInternalName(), "busy", "Z");
    code.visitInsn(gate.returnType().getOpcode(Opcodes.IRETURN));

    code.visitLabel(handler);
    FaultCode.note(code);
    code.visitVarInsn(Opcodes.ALOAD, thread);
    code.visitJumpInsn(Opcodes.IFNULL, skipped);
    code.visitVarInsn(Opcodes.ALOAD, thread);
    code.visitVarInsn(Opcodes.ILOAD, depth);
    FaultCode.leaveForRecovery(code);

    code.visitLabel(skipped);
    if (gate.returnType().getSort() >= Type.ARRAY) {
      code.visitInsn(Opcodes.ACONST_NULL);
    } else if (!gate.returnType().equals(Type.VOID_TYPE)) {
      throw new IllegalStateException(hook.owner() + "." + hook.name() + " must return an object");
    }
    code.visitInsn(gate.returnType().getOpcode(Opcodes.IRETURN));
    code.visitMaxs(0, 0);
  }

  private void enter(Label skipped) {
    int token = slotOfToken();
    if (token < 0) {
      callStatic("enterInline", THREAD);
    } else {
      code.visitVarInsn(Opcodes.ALOAD, token);
      callStatic("enterWith", THREAD, OBJECT);
    }
    code.visitVarInsn(Opcodes.ASTORE, thread);
    code.visitVarInsn(Opcodes.ALOAD, thread);
    code.visitJumpInsn(Opcodes.IFNULL, skipped);

    code.visitVarInsn(Opcodes.ALOAD, thread);
    code.visitFieldInsn(Opcodes.GETFIELD, THREAD.getInternalName(), "top", SCOPE.getDescriptor());
    code.visitFieldInsn(Opcodes.GETFIELD, SCOPE.getInternalName(), "depth", "I");
    code.visitVarInsn(Opcodes.ISTORE, depth);
    if (token >= 0) {
      Label known = new Label();
      code.visitVarInsn(Opcodes.ALOAD, token);
      code.visitTypeInsn(Opcodes.INSTANCEOF, SCOPE.getInternalName());
      code.visitJumpInsn(Opcodes.IFEQ, known);
      code.visitVarInsn(Opcodes.ALOAD, token);
      code.visitTypeInsn(Opcodes.CHECKCAST, SCOPE.getInternalName());
      code.visitFieldInsn(Opcodes.GETFIELD, SCOPE.getInternalName(), "depth", "I");
      code.visitVarInsn(Opcodes.ISTORE, depth);
      code.visitIincInsn(depth, -1);
      code.visitLabel(known);
    }
  }

  private void callHook() {
    code.visitVarInsn(Opcodes.ALOAD, thread);
    for (int i = 0; i < gate.parameters().size(); i++) {
      code.visitVarInsn(gate.parameters().get(i).type().getOpcode(Opcodes.ILOAD), slotOf(i));
    }
    code.visitMethodInsn(Opcodes.INVOKESTATIC, hook.owner(), hook.name(), hook.descriptor(), false);
    if (hook.leavesScopeToWeaver()) {
      code.visitVarInsn(Opcodes.ALOAD, thread);
      callStatic("tokenFor", OBJECT, SCOPE, THREAD);
    }
  }

  private void callStatic(String name, Type returned, Type... parameters) {
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC, HOOKS, name, Type.getMethodDescriptor(returned, parameters), false);
  }

  private int slotOfToken() {
    for (int i = 0; i < gate.parameters().size(); i++) {
      HookMethod.Parameter parameter = gate.parameters().get(i);
      if (parameter.source() == HookMethod.Source.ENTERED
          && parameter.type().getSort() == Type.OBJECT) {
        return slotOf(i);
      }
    }
    return -1;
  }

  private int slotOf(int parameter) {
    return gate.parameters().stream()
        .limit(parameter)
        .mapToInt(each -> each.type().getSize())
        .sum();
  }
}
