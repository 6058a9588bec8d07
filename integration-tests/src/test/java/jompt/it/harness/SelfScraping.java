package jompt.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.Collectors;

/**
 * Runs a program that scrapes its own agent, at the port in {@code jompt.port}, and prints that.
 */
public final class SelfScraping {
  private SelfScraping() {}

  public static Child run(String program, Jdk jdk) {
    return Program.named(program)
        .on(jdk)
        .quick()
        .flags("-javaagent:" + Project.JAR, "-Djompt.port=" + freePort())
        .run()
        .succeeded();
  }

  /** Returns the series that it has printed. */
  public static Metrics printedBy(Child child) {
    return Metrics.parse(
        child
            .out()
            .lines()
            .filter(line -> line.startsWith("jompt_"))
            .collect(Collectors.joining("\n")));
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
