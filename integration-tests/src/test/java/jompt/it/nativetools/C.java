package jompt.it.nativetools;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;

/** Compiles the C files of the tests. */
final class C {
  static final Path BRIDGE = Project.ROOT.resolve("ompt-bridge/src/main/c");
  static final Path SOURCES = Project.ROOT.resolve("integration-tests/src/test/c");

  /** The first LLVM whose header has all that jompt uses of OpenMP 5.2. */
  private static final int OLDEST_LLVM = 19;

  private static final Map<List<String>, Path> TOOLS = new HashMap<>();

  private C() {}

  /** Returns the compiler with the bridge's headers, or skips the test. */
  static Command compiler(Object... arguments) {
    Requires.that(System.getProperty("os.name").equals("Linux"), "Linux");
    return Command.of(Requires.program("cc"), "-std=gnu2x", "-O2", "-Wall", "-Wextra", "-Werror")
        .args("-D_GNU_SOURCE", "-pthread", "-I" + BRIDGE, "-I" + BRIDGE.resolve("include"))
        .args(arguments);
  }

  /** Builds a tool from a file in {@code src/test/c}, once for each set of flags. */
  static synchronized Path tool(String name, String... flags) {
    List<String> key = new ArrayList<>(List.of(flags));
    key.add(name);
    return TOOLS.computeIfAbsent(key, unused -> build(name, flags));
  }

  private static Path build(String name, String... flags) {
    Path source = SOURCES.resolve(name + ".c");
    Command compiler = compiler("-shared", "-fPIC", source).args((Object[]) flags);
    if (Project.read(source).contains("<omp-tools.h>")) {
      compiler.args(openMpHeaders());
    }
    Path library = Project.newFolder(name).resolve("lib" + name + ".so");
    compiler.args("-o", library).run().succeeded();
    return library;
  }

  /** Returns the bridge's own files, but for the one that needs a JVM. */
  static Object[] bridgeSources() {
    return BRIDGE
        .toFile()
        .listFiles((folder, name) -> name.endsWith(".c") && !name.startsWith("jni_"));
  }

  /**
   * Returns the name of a clang that knows {@code omp masked}. Debian's have their version in it.
   */
  static String clang() {
    return IntStream.range(13, 40)
        .mapToObj(version -> "clang-" + version)
        .filter(name -> Files.exists(Path.of("/usr/bin", name)))
        .findFirst()
        .orElse("clang");
  }

  /** Returns the folder of LLVM's libomp.so, or skips the test. */
  static Path llvmLibraries() {
    List<Path> homes = new ArrayList<>();
    if (System.getenv("JOMPT_TEST_LLVM") != null) {
      homes.add(Path.of(System.getenv("JOMPT_TEST_LLVM")));
    }
    IntStream.range(OLDEST_LLVM, 40).forEach(n -> homes.add(Path.of("/usr/lib/llvm-" + n)));
    homes.removeIf(home -> !Files.exists(home.resolve("lib/libomp.so")));
    Requires.that(!homes.isEmpty(), "libomp-19-dev or later (or set JOMPT_TEST_LLVM)");
    return homes.get(0).resolve("lib");
  }

  /** Returns the flag that finds omp-tools.h and omp.h, or skips the test. */
  static String openMpHeaders() {
    File[] versions = llvmLibraries().resolve("clang").toFile().listFiles();
    return "-idirafter" + Objects.requireNonNull(versions)[0] + "/include";
  }

  /** Returns the lines of the form {@code name=value} that a child printed. */
  static Map<String, String> printedValues(Child child) {
    return child
        .out()
        .lines()
        .filter(line -> line.matches("[\\w-]+=.*"))
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last));
  }

  /**
   * Leaves out what {@code -Xcheck:jni} says of the JDK's own code: in 17.0.15, listing the loaded
   * classes overruns its local references. A warning about the bridge has another first frame, and
   * stays.
   */
  static String withoutTheJdksOwnWarning(String output) {
    return output.replaceAll(
        "WARNING: JNI local refs: .*\n\tat sun\\.instrument\\.InstrumentationImpl\\.get\\w+Classes0.*\n(\t.*\n)*",
        "");
  }
}
