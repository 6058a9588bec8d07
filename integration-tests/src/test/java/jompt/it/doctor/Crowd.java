package jompt.it.doctor;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import jompt.it.harness.Child;
import jompt.it.harness.Jvm;

/** Children that run at the same time, because they mostly wait. */
final class Crowd implements AutoCloseable {
  private final Map<String, Child> children = new LinkedHashMap<>();

  Crowd(Iterable<String> names, Function<String, Jvm> jvm) {
    try {
      names.forEach(name -> children.put(name, jvm.apply(name).flags(Cli.QUICK).start()));
    } catch (RuntimeException | AssertionError failure) {
      close();
      throw failure;
    }
  }

  /** Runs checks side by side, and fails with the first that does. */
  static void runAll(List<Runnable> checks) {
    checks.stream()
        .map(check -> CompletableFuture.runAsync(check, body -> new Thread(body).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  Child get(String name) {
    return children.get(name);
  }

  @Override
  public void close() {
    children.values().forEach(Child::close);
  }
}
