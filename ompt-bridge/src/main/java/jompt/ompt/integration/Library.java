package jompt.ompt.integration;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jompt.ompt.Experimental;

/**
 * The description of a library. Its classes are named relative to its package, with {@code $}
 * before a nested one.
 */
@Experimental
public final class Library {
  private final String name;
  private final String packageName;
  private final List<Statement> statements = new ArrayList<>();

  /**
   * Begins a description.
   *
   * @param name its value of the label {@code rule}, in lower case, such as {@code acme_pool}
   * @param packageName such as {@code com.acme.pool}. With {@code *.acme}, it is any package whose
   *     name ends so, which takes in shaded copies. All of such a package is machinery.
   */
  public Library(String name, String packageName) {
    boolean isWord = !name.isEmpty();
    for (int index = 0; index < name.length(); index++) {
      char letter = name.charAt(index);
      isWord &=
          (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
    }
    if (!isWord) {
      throw new IllegalArgumentException(
          "a library's name is made of a-z, 0-9 and _, unlike \"" + name + "\"");
    }
    this.name = name;
    this.packageName = Objects.requireNonNull(packageName);
  }

  /**
   * Describes a class whose objects have workers and run tasks. One that extends a pool of the JDK
   * is watched already.
   */
  public PoolDescription pool(String type) {
    return new PoolDescription(this, type);
  }

  /**
   * Describes a class whose objects have a limited number of units to lend.
   *
   * @param unit what a sentence calls one, such as {@code connection}
   */
  public ResourceDescription resource(String type, String unit) {
    return new ResourceDescription(this, type, unit);
  }

  /** Declares packages, by their full names, whose frames are never the application's. */
  public Library machinery(String... packageNames) {
    for (String each : packageNames) {
      add(new Statement(Statement.Role.MACHINERY, "", null, null, each));
    }
    return this;
  }

  /** A thread is idle by design here: it selects, accepts, or waits for work or for the end. */
  public Library idlesIn(Place place) {
    return add(Statement.Role.IDLES, "", place);
  }

  /**
   * A thread that fetches a task or takes a unit blocks here in {@code Object.wait} or native code.
   * There is no need to say so for the class that declares the fetching or taking.
   */
  public Library waitsIn(Place place) {
    return add(Statement.Role.WAITS, "", place);
  }

  /** These methods are an event loop, which nothing may block. */
  public Library eventLoopIn(Place place) {
    return add(Statement.Role.EVENT_LOOP, "", place);
  }

  /**
   * The running task has failed if this throws, or else with the exception that {@link Place#with}
   * names, although the pool never sees it.
   */
  public Library failsIn(Place place) {
    return add(Statement.Role.FAILS, "", place);
  }

  /**
   * The tasks that are submitted in here are named after the {@code java.lang.reflect.Method} that
   * {@link Place#with} names.
   */
  public Library namesTasksIn(Place place) {
    return add(Statement.Role.NAMES_TASKS, "", place);
  }

  /** The pools that are made and fed in here do the library's own chores, and are not watched. */
  public Library housekeepingIn(Place place) {
    return add(Statement.Role.HOUSEKEEPING, "", place);
  }

  /**
   * Objects of this class, where it exists, only carry the task, or the {@code
   * java.lang.reflect.Method}, at a path.
   */
  public Library wrapper(String type, String path) {
    return add(new Statement(Statement.Role.WRAPPER, type, null, null, path));
  }

  public String name() {
    return name;
  }

  public String packageName() {
    return packageName;
  }

  /** Returns all that has been said, in order. */
  public List<Statement> statements() {
    return List.copyOf(statements);
  }

  Library add(Statement.Role role, String type, Place place) {
    return add(new Statement(role, type, Objects.requireNonNull(place), null, ""));
  }

  Library add(Statement statement) {
    statements.add(statement);
    return this;
  }
}
