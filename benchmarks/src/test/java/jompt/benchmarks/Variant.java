package jompt.benchmarks;

import benchmarks.programs.EmptyTool;
import benchmarks.programs.Stepper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import jompt.it.harness.Project;

/**
 * What a measured JVM runs with.
 *
 * @param servesMetrics whether jompt watches, and can be scraped
 */
record Variant(String name, List<String> flags, boolean servesMetrics) {
  static final String ADDED_WORK = "none+2%";

  static Variant parse(String name) {
    if (name.startsWith("flags:")) {
      return new Variant(name, List.of(name.substring("flags:".length()).split(" ")), false);
    }
    return switch (name) {
      case "none" -> new Variant(name, List.of(), false);
      case ADDED_WORK -> new Variant(name, List.of("-D" + Stepper.EXTRA_STEP_EVERY + "=50"), false);
      case "jfr" ->
          new Variant(
              name,
              List.of("-XX:StartFlightRecording=settings=profile", "-Xlog:jfr+startup=off"),
              false);
      default -> jompt(name);
    };
  }

  private static Variant jompt(String name) {
    String[] parts = name.split("=", 2);
    Path jar =
        parts[0].equals("jompt")
            ? Project.JAR
            : Path.of(System.getProperty("caller", ".")).resolve(parts[0]).toAbsolutePath();
    if (!Files.isRegularFile(jar)) {
      throw new IllegalArgumentException("there is no file " + jar);
    }
    String options = parts.length == 1 ? "" : "," + parts[1];
    if (options.contains("tool=empty")) {
      options = options.replace("tool=empty", "tool=" + packEmptyTool());
    }
    return new Variant(
        name,
        List.of("-javaagent:" + jar + "=port=0" + options),
        !options.contains("mode=off") && !options.contains("port=off"));
  }

  private static Path packEmptyTool() {
    Path jar = Project.newFolder("empty-tool").resolve("empty-tool.jar");
    String classFile = EmptyTool.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in = ClassLoader.getSystemResourceAsStream(classFile)) {
      out.putNextEntry(new JarEntry(classFile));
      in.transferTo(out);
      out.putNextEntry(new JarEntry("META-INF/services/jompt.ompt.Tool"));
      out.write(EmptyTool.class.getName().getBytes(StandardCharsets.UTF_8));
      return jar;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
