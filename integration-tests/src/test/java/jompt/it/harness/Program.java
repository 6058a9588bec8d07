package jompt.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** A main class and its class path. */
public record Program(String mainClass, List<Path> classPath) {
  private static final Map<String, Object> COMPILER_LOCKS = new ConcurrentHashMap<>();

  /** Returns a class of this module. It can use the API, AssertJ and Awaitility. */
  public static Program of(Class<?> mainClass) {
    String classPath = System.getProperty("java.class.path");
    return new Program(
        mainClass.getName(),
        Arrays.stream(classPath.split(File.pathSeparator)).map(Path::of).toList());
  }

  /**
   * Compiles one file under {@code src/test/programs}, such as {@code scenarios/hangs/LockCycle},
   * unless that is already done. It can use the API. A line {@code // deps: group:artifact:version}
   * gives it libraries, and a line {@code // java: 21} has that JDK compile it.
   */
  public static Program named(String name, Path... moreLibraries) {
    Path source = Project.PROGRAMS.resolve(name + ".java");
    String text = Project.read(source);
    String version = Integer.toHexString(Objects.hash(text));
    Path classes = Project.TARGET.resolve("programs").resolve(name + "-" + version);
    List<Path> classPath = new ArrayList<>(List.of(classes));
    classPath.addAll(List.of(moreLibraries));
    String[] libraries = directive(text, "deps");
    if (libraries.length > 0) {
      classPath.addAll(Maven.resolve(libraries));
    }
    Program program = new Program(Path.of(name).getFileName().toString(), classPath);
    synchronized (COMPILER_LOCKS.computeIfAbsent(name, unused -> new Object())) {
      if (!Files.exists(classes.resolve(program.mainClass + ".class"))) {
        program.compile(source, directive(text, "java"));
      }
    }
    return program;
  }

  /** Prepares a run on a JDK. */
  public Jvm on(Jdk jdk) {
    return new Jvm(jdk, this);
  }

  /** Returns the class path as {@code -cp} takes it. */
  public String joinedClassPath() {
    return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private void compile(Path source, String[] javaVersion) {
    String[] arguments = {
      "-proc:none",
      "--release",
      javaVersion.length == 0 ? "17" : javaVersion[0],
      "-cp",
      joinedClassPath() + File.pathSeparator + Project.JAR,
      "-d",
      classPath.get(0).toString(),
      source.toString()
    };
    if (javaVersion.length > 0) {
      Jdk jdk = Jdk.compilerFor(Integer.parseInt(javaVersion[0]));
      Command.jdkTool(jdk, "javac", (Object[]) arguments).run().succeeded();
    } else {
      ByteArrayOutputStream errors = new ByteArrayOutputStream();
      int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
      assertThat(status).as("javac: %s", errors).isZero();
    }
  }

  private static String[] directive(String text, String name) {
    String prefix = "// " + name + ":";
    return text.lines()
        .filter(line -> line.startsWith(prefix))
        .flatMap(line -> Arrays.stream(line.substring(prefix.length()).strip().split("\\s+")))
        .toArray(String[]::new);
  }

  /** Packs this program's classes into a jar for {@code tool=}, which names these nested ones. */
  public Path asToolJar(String... tools) {
    Path folder = Project.newFolder("tool");
    Project.write(
        folder.resolve("META-INF/services/jompt.ompt.Tool"),
        Arrays.stream(tools)
            .map(tool -> mainClass + "$" + tool + "\n")
            .collect(Collectors.joining()));
    Path jar = folder.resolve("tools.jar");
    String[] words = {
      "cf",
      jar.toString(),
      "-C",
      classPath.get(0).toString(),
      ".",
      "-C",
      folder.toString(),
      "META-INF"
    };
    assertThat(
            java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, words))
        .isZero();
    return jar;
  }
}
