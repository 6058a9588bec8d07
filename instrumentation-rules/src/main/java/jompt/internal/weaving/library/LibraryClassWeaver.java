package jompt.internal.weaving.library;

import java.util.List;
import jompt.internal.classfiles.ClassFiles;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Weaves the hooks of one class. Its other methods are copied as they are. */
final class LibraryClassWeaver extends ClassVisitor {
  private final ClassOutline outline;
  private final List<HookPoint> points;
  private int placed;

  private LibraryClassWeaver(ClassVisitor out, ClassOutline outline, List<HookPoint> points) {
    super(Opcodes.ASM9, out);
    this.outline = outline;
    this.points = points;
  }

  static byte[] weave(ClassOutline outline, List<HookPoint> points, LoaderView classes) {
    ClassReader reader = ClassFiles.reader(outline.classFile);
    boolean hasFrames = reader.readUnsignedShort(6) >= Opcodes.V1_6;
    ClassWriter writer =
        new ClassWriter(reader, hasFrames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS) {
          @Override
          protected String getCommonSuperClass(String first, String second) {
            return classes.commonSuperclass(first, second);
          }
        };
    LibraryClassWeaver weaver = new LibraryClassWeaver(writer, outline, points);
    reader.accept(weaver, ClassReader.SKIP_FRAMES);
    if (weaver.placed != points.size()) {
      throw new Mismatch(outline.name.replace('/', '.') + " has other methods than its class file");
    }
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
    for (ClassOutline.MethodOutline method : outline.methods) {
      if (method.name.equals(name) && method.descriptor.equals(descriptor)) {
        return withHooks(out, method);
      }
    }
    return out;
  }

  private MethodVisitor withHooks(MethodVisitor plain, ClassOutline.MethodOutline method) {
    MethodVisitor out = plain;
    int free = method.locals;
    for (HookPoint point : points) {
      if (point.method().equals(method.name) && point.descriptor().equals(method.descriptor)) {
        out = new HookWeaver(out, point, method.isStatic, free);
        free += HookWeaver.localsFor(point);
        placed++;
      }
    }
    return out;
  }
}
