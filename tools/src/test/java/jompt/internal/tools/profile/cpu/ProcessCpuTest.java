package jompt.internal.tools.profile.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessCpuTest {
  @TempDir Path root;

  @Test
  void withoutLinuxNothingIsKnown() {
    assertThat(new ProcessCpu(root).read(0)).isEmpty();
  }

  @Test
  void findsALimitOnAGroupAboveTheProcesssOwn() throws IOException {
    write("proc/self/stat", "7 (a) b) S 1 7 7 0 -1 0 0 0 0 0 150 50 0 0 20 0");
    write("proc/self/cgroup", "0::/pod/app\n");
    write("sys/fs/cgroup/pod/app/cpu.stat", "nr_throttled 0\nthrottled_usec 0\n");
    write("sys/fs/cgroup/pod/cpu.stat", "nr_throttled 3\nthrottled_usec 250\n");
    assertThat(new ProcessCpu(root).read(5))
        .contains(new ProcessCpu.Usage(5, 2_000_000_000, 250_000));
  }

  @Test
  void readsTheFirstVersionOfControlGroups() throws IOException {
    write("proc/self/stat", "7 (java) S 1 7 7 0 -1 0 0 0 0 0 1 0 0 0 20 0");
    write("proc/self/cgroup", "5:cpuset:/docker/1\n4:cpu,cpuacct:/docker/1\n");
    write("sys/fs/cgroup/cpu/cpu.stat", "throttled_time 900\n");
    assertThat(new ProcessCpu(root).read(5)).contains(new ProcessCpu.Usage(5, 10_000_000, 900));
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }
}
