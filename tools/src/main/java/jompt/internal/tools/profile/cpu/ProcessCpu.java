package jompt.internal.tools.profile.cpu;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Linux knows of this process's share of the cores. Elsewhere nothing is known. */
final class ProcessCpu {
  private static final long NANOS_PER_TICK = 10_000_000;
  private static final int USER_TICKS_AFTER_NAME = 11;
  private static final int MAX_BYTES = 1 << 14;
  private static final Pattern THROTTLED =
      Pattern.compile("(?m)^throttled_(usec|time) (\\d{1,18})$");

  /** Totals at one moment. {@code throttledNanos} is 0 where no limit can be seen. */
  record Usage(long atNanos, long cpuNanos, long throttledNanos) {}

  private final Path root;

  /** Reads the files under {@code root}. */
  ProcessCpu(Path root) {
    this.root = root;
  }

  Optional<Usage> read(long now) {
    String stat = text("proc/self/stat");
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
    if (fields.length <= USER_TICKS_AFTER_NAME + 1) {
      return Optional.empty();
    }
    try {
      long ticks =
          Long.parseLong(fields[USER_TICKS_AFTER_NAME])
              + Long.parseLong(fields[USER_TICKS_AFTER_NAME + 1]);
      return Optional.of(new Usage(now, ticks * NANOS_PER_TICK, throttledNanos()));
    } catch (NumberFormatException notLinux) {
      return Optional.empty();
    }
  }

  /** The limit may be on any control group above the process's own. */
  private long throttledNanos() {
    long most = 0;
    for (String line : text("proc/self/cgroup").lines().toList()) {
      String[] parts = line.split(":", 3);
      if (parts.length < 3
          || !(parts[1].isEmpty() || List.of(parts[1].split(",", -1)).contains("cpu"))) {
        continue;
      }
      String mount = parts[1].isEmpty() ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu";
      for (String group = parts[2] + "/"; group.contains("/"); ) {
        group = group.substring(0, group.lastIndexOf('/'));
        Matcher found = THROTTLED.matcher(text(mount + group + "/cpu.stat"));
        if (found.find()) {
          most =
              Math.max(
                  most,
                  Long.parseLong(found.group(2)) * (found.group(1).equals("usec") ? 1_000 : 1));
        }
      }
    }
    return most;
  }

  private String text(String file) {
    try (InputStream in = new FileInputStream(new File(root.toFile(), file))) {
      return new String(in.readNBytes(MAX_BYTES), ISO_8859_1);
    } catch (IOException | SecurityException absent) {
      return "";
    }
  }
}
