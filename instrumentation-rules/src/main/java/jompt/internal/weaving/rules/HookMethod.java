package jompt.internal.weaving.rules;

import java.util.List;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * One static method of a rule, where each of its arguments comes from, and what to try first.
 *
 * @param leavesScopeToWeaver whether it opens a scope that no other hook closes
 */
public record HookMethod(
    String owner,
    String name,
    String descriptor,
    List<Parameter> parameters,
    @Nullable HookMethod shortcut,
    boolean leavesScopeToWeaver) {
  /** Where an argument comes from. */
  public enum Source {
    THREAD,
    THIS,
    RECEIVER,
    ARG,
    FIELD,
    RESULT,
    THROWN,
    ENTERED
  }

  /** The detail is an argument's index or a field's name. */
  public record Parameter(Source source, Type type, Object detail) {}

  public boolean takesThread() {
    return !parameters.isEmpty() && parameters.get(0).source() == Source.THREAD;
  }

  /**
   * Returns what woven code calls. For a hook that takes its thread's record, that is a method
   * which the build adds beside it, and which finds the record and guards the hook.
   */
  public HookMethod gate() {
    if (!takesThread()) {
      return this;
    }
    List<Parameter> given = parameters.subList(1, parameters.size());
    String taken = descriptor.substring(descriptor.indexOf(';') + 1, descriptor.indexOf(')') + 1);
    Type returned = leavesScopeToWeaver ? Type.getType(Object.class) : returnType();
    return new HookMethod(
        owner, name + "$gate", "(" + taken + returned.getDescriptor(), given, null, false);
  }

  public Type returnType() {
    return Type.getReturnType(descriptor);
  }
}
