package jompt.internal.inspection;

import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jompt.internal.probes.JdkMethods;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.fields.PrivateField;
import org.jspecify.annotations.Nullable;

/**
 * Lists virtual threads from the JDK's thread containers. The JDK's own walk of them is quadratic
 * in the number of pools, so it is used for the top level only.
 */
final class VirtualThreads {
  private static final String CONTAINER = "jdk.internal.vm.ThreadContainer";
  private static final PrivateField OF_POOL =
      PrivateField.of("jdk.internal.vm.SharedThreadContainer", "virtualThreads");
  private static final PrivateField OUTER_SCOPE =
      PrivateField.of("jdk.internal.vm.StackableScope", "previous");

  private final @Nullable Method root;
  private final @Nullable Method tracksAll;
  private final @Nullable Method children;
  private final @Nullable Method members;

  VirtualThreads(JdkMethods methods) {
    root = methods.find(CONTAINER + "s", "root");
    tracksAll = methods.find(CONTAINER + "s", "trackAllThreads");
    children = methods.find(CONTAINER, "children");
    members = methods.find(CONTAINER, "threads");
  }

  boolean areAllTracked() {
    return root == null || Boolean.TRUE.equals(JdkMethods.call(tracksAll, null));
  }

  /** Shows each to a visitor, and keeps none: there may be millions. */
  void forEach(List<Thread> platformThreads, Consumer<Thread> visitor) {
    Object top = JdkMethods.call(root, null);
    if (top == null) {
      return;
    }
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> open = new ArrayDeque<>(List.of(top));
    containers().forEach(open::add);
    platformThreads.forEach(thread -> addScopes(thread, open));
    while (!open.isEmpty()) {
      Object container = open.pop();
      if (seen.add(container)) {
        streamOf(
                OF_POOL.isIn(container)
                    ? OF_POOL.get(container)
                    : JdkMethods.call(members, container))
            .map(Thread.class::cast)
            .filter(JdkThreads::isVirtual)
            .forEach(
                thread -> {
                  visitor.accept(thread);
                  addScopes(thread, open);
                });
      }
    }
  }

  Stream<?> containers() {
    Object top = JdkMethods.call(root, null);
    return top == null ? Stream.empty() : streamOf(JdkMethods.call(children, top));
  }

  /** Adds the containers of the {@code StructuredTaskScope}s that a thread has open. */
  private void addScopes(Thread thread, Deque<Object> open) {
    for (Object scope = JvmThreads.innermostScopeOf(thread);
        scope != null;
        scope = OUTER_SCOPE.find(scope)) {
      if (members != null && members.getDeclaringClass().isInstance(scope)) {
        open.add(scope);
      }
    }
  }

  private static Stream<?> streamOf(@Nullable Object threads) {
    if (threads instanceof Collection<?> collection) {
      return collection.stream();
    }
    return threads instanceof Stream<?> stream ? stream : Stream.empty();
  }
}
