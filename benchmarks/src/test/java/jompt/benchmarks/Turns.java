package jompt.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import jompt.it.harness.Child;

/** Lets one JVM run at a time. The others are stopped, with their compilers and their agents. */
final class Turns implements AutoCloseable {
  private static final long TURN_MILLIS = 100;

  private final List<Child> jvms;

  /** One shell sends every signal, since starting a process for each would disturb the turn. */
  private final Process shell = new ProcessBuilder("sh").start();

  Turns(List<Child> jvms) throws IOException {
    this.jvms = jvms;
    for (Child jvm : jvms) {
      signal("STOP", jvm);
    }
  }

  /** Takes turns for so long in all, and returns the nanoseconds that each JVM had. */
  long[] take(Duration time) throws IOException, InterruptedException {
    long[] nanos = new long[jvms.size()];
    for (long round = Math.max(1, time.toMillis() / TURN_MILLIS / nanos.length);
        round > 0;
        round--) {
      for (int side = 0; side < nanos.length; side++) {
        long start = System.nanoTime();
        signal("CONT", jvms.get(side));
        Thread.sleep(TURN_MILLIS);
        signal("STOP", jvms.get(side));
        nanos[side] += System.nanoTime() - start;
      }
    }
    return nanos;
  }

  private void signal(String name, Child jvm) throws IOException {
    if (!jvm.isAlive()) {
      throw new IOException("It ended: " + jvm);
    }
    shell
        .getOutputStream()
        .write("kill -%s %d; echo\n".formatted(name, jvm.pid()).getBytes(StandardCharsets.UTF_8));
    shell.getOutputStream().flush();
    shell.getInputStream().read();
  }

  @Override
  public void close() {
    shell.destroy();
  }
}
