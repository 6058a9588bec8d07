package jompt.internal.weaving.rules;

import java.util.List;
import net.bytebuddy.jar.asm.Type;

/**
 * Where a hook goes.
 *
 * @param owner the internal name of the class
 * @param method a name, or a name and its number of parameters after a slash
 * @param calls the names of the calls inside it, any of which will do; empty for the method itself
 */
public record HookPlace(String owner, String method, List<String> calls) {
  public boolean isIn(String name, String descriptor) {
    int slash = method.indexOf('/');
    return slash < 0
        ? method.equals(name)
        : name.length() == slash
            && method.startsWith(name)
            && Type.getArgumentCount(descriptor) == Integer.parseInt(method.substring(slash + 1));
  }

  @Override
  public String toString() {
    return (calls.isEmpty() ? "" : "a call of " + String.join(" or ", calls) + " in ")
        + owner.replace('/', '.')
        + "."
        + method;
  }
}
