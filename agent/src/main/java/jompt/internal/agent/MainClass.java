package jompt.internal.agent;

import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Finds the class that the JVM was started with, which tells whose code is the application's. */
final class MainClass {
  private MainClass() {}

  static Optional<String> find() {
    String command = System.getProperty("sun.java.command", "");
    String classPath = System.getProperty("java.class.path", "");
    if (!classPath.isEmpty()
        && (command + " ").startsWith(classPath + " ")
        && new File(classPath).isFile()) {
      return ofJar(classPath);
    }
    String word = command.split(" ", 2)[0];
    // The JDK's own tools, and its launcher of source files, are not the application.
    return word.isEmpty() || word.startsWith("jdk.")
        ? Optional.empty()
        : Optional.of(word.substring(word.indexOf('/') + 1));
  }

  /** Spring Boot's jars name their launcher as the main class, and the real one beside it. */
  private static Optional<String> ofJar(String path) {
    try (JarFile jar = new JarFile(path, /* verify= */ false)) {
      Manifest manifest = jar.getManifest();
      Attributes main = manifest == null ? new Attributes() : manifest.getMainAttributes();
      String start = main.getValue("Start-Class");
      return Optional.ofNullable(start != null ? start : main.getValue("Main-Class"));
    } catch (IOException replacedSinceTheStart) {
      return Optional.empty();
    }
  }
}
