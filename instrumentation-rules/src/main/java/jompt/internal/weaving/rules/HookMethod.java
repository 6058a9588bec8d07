package jompt.internal.weaving.rules;

import java.util.List;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** One static method of a rule, where each of its arguments comes from, and what to try first. */
public record HookMethod(
    String owner,
    String name,
    String descriptor,
    List<Parameter> parameters,
    @Nullable HookMethod shortcut) {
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

  public Type returnType() {
    return Type.getReturnType(descriptor);
  }
}
