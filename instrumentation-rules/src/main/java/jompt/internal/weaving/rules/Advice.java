package jompt.internal.weaving.rules;

import jompt.internal.model.threads.Scope;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** The hooks of one rule around one place. At least one of the two is there. */
public record Advice(
    String rule, HookPlace place, @Nullable HookMethod before, @Nullable HookMethod after) {
  private static final Type SCOPE = Type.getType(Scope.class);

  /** Returns whether the first hook opens a scope that only the weaver will close. */
  public boolean closesScope() {
    return after == null && before != null && before.returnType().equals(SCOPE);
  }

  public boolean runsAfter() {
    return after != null || closesScope();
  }
}
