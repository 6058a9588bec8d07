package jompt.junit;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Starts the agent in this JVM. A JVM may not attach to itself, so jompt's command line does it.
 */
final class SelfAttach {
  private static final long PATIENCE_SECONDS = 60;

  private SelfAttach() {}

  /** Attaches, or says why not and what to add. */
  static Optional<AgentLink> attach() {
    String jar = "/path/to/jompt.jar";
    String reason;
    try {
      jar = findJar().toString();
      reason = runCommand(jar);
    } catch (IOException | URISyntaxException | RuntimeException failure) {
      reason = String.valueOf(failure.getMessage());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      reason = "it was interrupted";
    }
    Optional<AgentLink> link = AgentLink.find();
    if (link.isEmpty()) {
      BuildLog.say(
          "hung tests will not be explained, because the agent could not attach. Add -javaagent:%s=port=off to the test JVM's arguments. (%s)"
              .formatted(jar, reason));
    }
    return link;
  }

  private static Path findJar() throws IOException, URISyntaxException {
    URL launcher = SelfAttach.class.getResource("/jompt/internal/launcher/Launcher.class");
    if (launcher == null || !(launcher.openConnection() instanceof JarURLConnection connection)) {
      throw new IOException("the jar of jompt:agent is not on the test class path");
    }
    return Path.of(connection.getJarFileURL().toURI());
  }

  /** Returns the first line that the command printed. */
  private static String runCommand(String jar) throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                jar,
                "attach",
                Long.toString(ProcessHandle.current().pid()),
                "port=off")
            .redirectErrorStream(true);
    command
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Process process = command.start();
    try {
      return process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)
          ? process.inputReader().lines().findFirst().orElse("no reason was given")
          : "it took too long";
    } finally {
      process.destroyForcibly();
    }
  }
}
