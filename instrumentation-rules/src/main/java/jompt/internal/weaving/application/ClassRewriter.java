package jompt.internal.weaving.application;

import java.util.BitSet;
import jompt.internal.bridge.Demand;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.sites.CallSites;
import jompt.ompt.Site;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Rewrites one class of the application. */
final class ClassRewriter extends ClassVisitor {
  final Demand demand;
  String internalName = "";
  int majorVersion;

  private final BitSet candidates;
  private final Drops drops;
  private int methods;
  private @Nullable String sourceFile;
  private boolean changed;

  ClassRewriter(ClassVisitor out, BitSet candidates, Demand demand, Drops drops) {
    super(Opcodes.ASM9, out);
    this.candidates = candidates;
    this.demand = demand;
    this.drops = drops;
  }

  boolean hasChanged() {
    return changed;
  }

  void markChanged() {
    changed = true;
  }

  int numberOf(CallSite.Kind kind, String method, int line) {
    int number =
        CallSites.numberOf(
            new CallSite(kind, new Site(internalName.replace('/', '.'), method, sourceFile, line)));
    if (number == CallSites.NONE) {
      drops.add(Drops.Kind.CALL_SITES);
    }
    return number;
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      String signature,
      String superName,
      String[] interfaces) {
    internalName = name;
    majorVersion = version & 0xffff;
    super.visit(version, access, name, signature, superName, interfaces);
  }

  @Override
  public void visitSource(String source, String debug) {
    sourceFile = source;
    super.visitSource(source, debug);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (!candidates.get(methods++)) {
      // The writer then copies the method without reading it.
      return out;
    }
    return demand.monitors()
        ? new MonitorRewriter(out, this, access, name)
        : new CallRewriter(out, this, name);
  }
}
