package jompt.internal.agent;

import java.security.AccessController;
import java.security.PrivilegedAction;

/** Runs code with the agent's own permissions. Threads that it creates inherit them. */
final class Privileged {
  private static final int FIRST_JAVA_WITHOUT_SECURITY_MANAGER = 24;

  private Privileged() {}

  @SuppressWarnings("removal")
  static void run(Runnable action) {
    if (Runtime.version().feature() >= FIRST_JAVA_WITHOUT_SECURITY_MANAGER) {
      action.run();
      return;
    }
    AccessController.doPrivileged(
        (PrivilegedAction<Boolean>)
            () -> {
              action.run();
              return true;
            });
  }
}
