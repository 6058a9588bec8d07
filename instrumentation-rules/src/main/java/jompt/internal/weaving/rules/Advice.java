package jompt.internal.weaving.rules;

import org.jspecify.annotations.Nullable;

/** The hooks of one rule around one place. At least one of the two is there. */
public record Advice(
    String rule, HookPlace place, @Nullable HookMethod before, @Nullable HookMethod after) {
  public boolean runsAfter() {
    return after != null || (before != null && before.leavesScopeToWeaver());
  }
}
