package jompt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import benchmarks.programs.EmptyTool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import jompt.it.harness.Maven;
import jompt.it.harness.Project;

/** The files that variants need. A peer is downloaded when it is first measured. */
final class Artifacts {
  static final Path TARGET = Project.ROOT.resolve("benchmarks/target");
  static final Path CLASSES = TARGET.resolve("test-classes");

  private Artifacts() {}

  static Path openTelemetry() {
    return Maven.resolve("io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0").get(0);
  }

  static Path asyncProfiler() {
    String linux = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
    String platform = System.getProperty("os.name").startsWith("Mac") ? "macos" : linux;
    Path library = TARGET.resolve("libasyncProfiler.so");
    try (FileSystem jar =
        FileSystems.newFileSystem(Maven.resolve("tools.profiler:async-profiler:4.6").get(0))) {
      Path packed = jar.getPath(platform, "libasyncProfiler.so");
      return Files.copy(packed, library, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path emptyTool() {
    Path jar = TARGET.resolve("empty-tool.jar");
    String classFile = EmptyTool.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry(classFile));
      Files.copy(CLASSES.resolve(classFile), out);
      out.putNextEntry(new JarEntry("META-INF/services/jompt.ompt.Tool"));
      out.write(EmptyTool.class.getName().getBytes(UTF_8));
      return jar;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
