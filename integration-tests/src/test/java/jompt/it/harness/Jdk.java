package jompt.it.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An installed JDK. They are looked for in {@code JAVA17_HOME} and the like, then in the usual
 * folders. {@code -Djdks=17,25} narrows the choice.
 */
public record Jdk(int version, Path home) {
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");
  private static final List<Integer> WANTED =
      Arrays.stream(System.getProperty("jdks", "17,21,25").split(","))
          .map(Integer::valueOf)
          .toList();
  private static final Map<Integer, Jdk> INSTALLED = discover();

  /** Returns the JDK that runs the tests. */
  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /** Returns the oldest JDK that can compile for a version, or skips the test. */
  public static Jdk compilerFor(int version) {
    Optional<Jdk> found =
        INSTALLED.values().stream().filter(jdk -> jdk.version >= version).findFirst();
    Requires.that(found.isPresent(), describe(version));
    return found.orElseThrow();
  }

  /** Returns one JDK, or skips the test. */
  public static Jdk of(int version) {
    assumeTrue(WANTED.contains(version), "-Djdks leaves out JDK " + version);
    Jdk jdk = INSTALLED.get(version);
    Requires.that(jdk != null, describe(version));
    return jdk;
  }

  /** Returns each supported JDK that is installed, or else the current one. */
  public static List<Jdk> all() {
    List<Jdk> found = new ArrayList<>();
    for (int version : WANTED) {
      if (INSTALLED.containsKey(version)) {
        found.add(INSTALLED.get(version));
      } else {
        Requires.reportMissing(describe(version));
      }
    }
    return found.isEmpty() ? List.of(current()) : found;
  }

  /** Returns those of {@link #all} that have virtual threads. */
  public static List<Jdk> withVirtualThreads() {
    return all().stream().filter(jdk -> jdk.version >= 21).toList();
  }

  /** Returns the last of {@link #all}. */
  public static Jdk newest() {
    List<Jdk> all = all();
    return all.get(all.size() - 1);
  }

  /** Returns the path of {@code java}, {@code javac}, {@code jlink} or another of its programs. */
  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  @Override
  public String toString() {
    return "JDK " + version;
  }

  private static String describe(int version) {
    return "JDK " + version + " (set JAVA" + version + "_HOME)";
  }

  private static Map<Integer, Jdk> discover() {
    List<Path> homes = new ArrayList<>();
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.matches("JAVA\\d+_HOME")) {
                homes.add(Path.of(value));
              }
            });
    homes.add(current().home);
    String user = System.getProperty("user.home");
    for (String parent :
        List.of(
            "/usr/lib/jvm",
            "/opt",
            "/Library/Java/JavaVirtualMachines",
            user + "/.sdkman/candidates/java",
            user + "/.jdks")) {
      File[] children = new File(parent).listFiles();
      for (File child : children == null ? new File[0] : children) {
        for (String inside : List.of("", "lib/jvm", "Contents/Home")) {
          homes.add(child.toPath().resolve(inside));
        }
      }
    }
    Map<Integer, Jdk> found = new TreeMap<>();
    for (Path home : homes) {
      if (Files.exists(home.resolve("release")) && Files.exists(home.resolve("bin/javac"))) {
        Matcher release = VERSION.matcher(Project.read(home.resolve("release")));
        if (release.find()) {
          int version = Integer.parseInt(release.group(1));
          found.putIfAbsent(version, new Jdk(version, home));
        }
      }
    }
    return found;
  }
}
