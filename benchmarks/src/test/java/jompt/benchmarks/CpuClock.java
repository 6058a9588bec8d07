package jompt.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The CPU time of all threads of a process: the application's, the JIT's, the agent's. */
final class CpuClock {
  private final long pid;
  private final Map<String, Long> nanosByThread = new HashMap<>();
  private final Set<String> compilers = new HashSet<>();

  CpuClock(long pid) {
    this.pid = pid;
  }

  /**
   * Linux gives two lower bounds. The process's total is cut to hundredths of a second. Each
   * thread's is exact, but is gone when the thread ends.
   */
  long nanos() {
    Duration total =
        ProcessHandle.of(pid)
            .flatMap(process -> process.info().totalCpuDuration())
            .orElseThrow(() -> new IllegalStateException("process " + pid + " has ended"));
    File[] threads = new File("/proc/" + pid + "/task").listFiles();
    for (File thread : threads == null ? new File[0] : threads) {
      try {
        String figures = Files.readString(thread.toPath().resolve("schedstat"));
        long nanos = Long.parseLong(figures.substring(0, figures.indexOf(' ')));
        if (nanosByThread.put(thread.getName(), nanos) == null
            && Files.readString(thread.toPath().resolve("comm")).contains("CompilerThre")) {
          compilers.add(thread.getName());
        }
      } catch (IOException ended) {
        // Its last reading stands.
      }
    }
    return Math.max(
        total.toNanos(), nanosByThread.values().stream().mapToLong(Long::longValue).sum());
  }

  /** Returns the part of the last reading that is the JIT's. */
  long compilerNanos() {
    return compilers.stream().mapToLong(thread -> nanosByThread.getOrDefault(thread, 0L)).sum();
  }
}
