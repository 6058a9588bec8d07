package jompt.internal.weaving;

import java.lang.instrument.Instrumentation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.classfiles.ClassFiles;
import jompt.ompt.Tool;
import net.bytebuddy.jar.asm.Type;

/**
 * Loads and initializes ahead of time what hooks use, since a hook may run while a class is
 * loading.
 */
final class Preloader {
  private Preloader() {}

  /**
   * Initializes the model and the rules, and returns the failure of each class that does not fit.
   */
  static Map<String, Throwable> initializeBootClasses(
      Instrumentation instrumentation, Set<String> except) {
    Map<String, Throwable> failures = new HashMap<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String name = type.getName();
      if (type.getClassLoader() == null
          && name.startsWith("jompt.")
          && !type.isHidden()
          && !except.contains(name.replace('.', '/'))) {
        try {
          Class.forName(name, true, null);
        } catch (ClassNotFoundException | LinkageError failure) {
          failures.put(name.replace('.', '/'), failure);
        }
      }
    }
    return failures;
  }

  /**
   * Has the agent's loader resolve what a built-in tool's callbacks refer to: the classes of its
   * own package, and those that they name. Otherwise a callback would call that loader, which
   * locks.
   */
  static void resolveCallbacksOf(Tool tool) {
    ClassLoader own = Preloader.class.getClassLoader();
    if (tool.getClass().getClassLoader() != own || tool.getClass().isHidden()) {
      return;
    }
    String name = Type.getInternalName(tool.getClass());
    for (String used : closureOf(name, name.substring(0, name.lastIndexOf('/') + 1))) {
      try {
        Class.forName(used.replace('/', '.'), false, own);
      } catch (ClassNotFoundException | LinkageError absent) {
        // It is for another JDK, and will not be used on this one.
      }
    }
  }

  /** Returns what a class refers to, following the references that stay within a package. */
  static Set<String> closureOf(String root, String followedPackage) {
    Set<String> found = new LinkedHashSet<>(List.of(root));
    Deque<String> unread = new ArrayDeque<>();
    unread.add(root);
    while (!unread.isEmpty()) {
      for (String name : ClassFiles.referencesOf(unread.remove())) {
        if (found.add(name) && name.startsWith(followedPackage)) {
          unread.add(name);
        }
      }
    }
    return found;
  }
}
