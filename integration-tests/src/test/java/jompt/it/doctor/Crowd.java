package jompt.it.doctor;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import org.junit.jupiter.api.function.Executable;

/** Children that run at the same time, because they mostly wait. */
final class Crowd implements AutoCloseable {
  private final Map<String, Child> children = new LinkedHashMap<>();

  Crowd(Iterable<String> names, Function<String, Jvm> jvm) {
    try {
      names.forEach(name -> children.put(name, jvm.apply(name).quick().start()));
    } catch (RuntimeException | AssertionError failure) {
      close();
      throw failure;
    }
  }

  /** Runs checks side by side, and fails with the first that does. */
  static void runAll(List<Runnable> checks) {
    checks.stream().map(Crowd::start).toList().forEach(CompletableFuture::join);
  }

  /** Runs a check on each JDK at once, waits for them all, and names each JDK that fails. */
  static void onEachJdk(Consumer<Jdk> check) {
    List<Executable> outcomes = new ArrayList<>();
    for (Jdk jdk : Jdk.all()) {
      CompletableFuture<Void> run = start(() -> check.accept(jdk));
      outcomes.add(() -> assertDoesNotThrow(run::join, jdk.toString()));
    }
    assertAll(outcomes);
  }

  private static CompletableFuture<Void> start(Runnable check) {
    return CompletableFuture.runAsync(check, body -> new Thread(body).start());
  }

  Child get(String name) {
    return children.get(name);
  }

  @Override
  public void close() {
    children.values().forEach(Child::close);
  }
}
