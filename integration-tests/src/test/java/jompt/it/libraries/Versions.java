package jompt.it.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import jompt.it.harness.Maven;
import jompt.it.harness.Program;
import jompt.it.harness.Project;

/** One version of each described library. */
enum Versions {
  OLDEST(
      "9.0.12",
      "9.4.0.v20161208",
      "4.1.0.Final",
      "2.3.6.Final",
      "1.6.0",
      "4.0.1",
      "2.4.2",
      "4.3.6",
      "5.0",
      "5.3.39"),
  EARLY(
      "9.0.52",
      "9.4.57.v20241219",
      "4.1.45.Final",
      "3.1.0.Final",
      "1.7.3",
      "5.1.0",
      "2.9.0",
      "4.4.1",
      "5.2.3",
      "6.0.23"),
  MIDDLE(
      "9.0.111",
      "10.0.26",
      "4.1.128.Final",
      "3.5.1.Final",
      "1.8.1",
      "6.3.3",
      "2.11.1",
      "4.5.3",
      "5.3.1",
      "6.1.21"),
  LATE(
      "10.1.48",
      "12.0.29",
      "4.2.0.Final",
      "3.8.0.Final",
      "1.10.2",
      "7.0.2",
      "2.12.1",
      "4.5.13",
      "5.5.1",
      "6.2.12"),
  NEWEST(
      "11.0.29",
      "12.1.15",
      "4.2.21.Final",
      "3.9.2",
      "1.11.0",
      "7.1.0",
      "2.13.1",
      "4.5.14",
      "5.6.5",
      "7.1.0");

  private static final List<String> ARTIFACTS =
      List.of(
          "org.apache.tomcat.embed:tomcat-embed-core",
          "org.eclipse.jetty:jetty-util",
          "io.netty:netty-transport",
          "org.jboss.threads:jboss-threads",
          "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm",
          "com.zaxxer:HikariCP",
          "org.apache.commons:commons-pool2",
          "org.apache.httpcomponents:httpclient",
          "org.apache.httpcomponents.client5:httpclient5",
          "org.springframework:spring-context");
  private static final List<String> SHADED =
      List.of("io.grpc:grpc-netty-shaded:1.85.1", "org.apache.tomcat:tomcat-dbcp:10.1.48");

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> versions;

  Versions(String... versions) {
    this.versions = List.of(versions);
  }

  List<Path> jars() {
    List<String> coordinates = new ArrayList<>();
    for (int i = 0; i < ARTIFACTS.size(); i++) {
      coordinates.add(ARTIFACTS.get(i) + ":" + versions.get(i));
    }
    coordinates.addAll(SHADED);
    return Maven.resolve(coordinates.toArray(String[]::new));
  }

  Path jar(String artifact) {
    return jars().stream()
        .filter(jar -> jar.getFileName().toString().startsWith(artifact))
        .findFirst()
        .orElseThrow();
  }

  /** Compiles a program against these versions, since not all are compatible as binaries. */
  Program program(String name) {
    Path classes = Project.newFolder(name);
    List<Path> classPath = new ArrayList<>(List.of(classes));
    classPath.addAll(jars());
    Program program = new Program(name, classPath);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-proc:none",
                "--release",
                "17",
                "-cp",
                program.joinedClassPath(),
                "-d",
                classes.toString(),
                Project.PROGRAMS.resolve("libraries/" + name + ".java").toString());
    assertThat(status).as("javac: %s", errors).isZero();
    return program;
  }
}
