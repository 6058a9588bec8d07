package jompt.internal.tools.profile.cpu;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.ompt.Ompt;
import jompt.ompt.OmptThread;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * Divides the time in which threads seem to work. Their CPU clocks say how much of it they ran. Of
 * the rest, the collector's pauses are known, the JVM says who is blocked in native code, and what
 * remains is waiting for a core.
 */
final class TimeDivider {
  private static final int MAX_THREADS = 1_024;
  private static final long PROCESS_READING_NANOS = 200_000_000;

  /** Asking the JVM about a carrier while it mounts a virtual thread can crash it. */
  private static final String CARRIER = "jdk.internal.misc.CarrierThread";

  private final Ompt ompt;
  private final JvmClocks clocks;
  private final ProcessCpu process = new ProcessCpu(Path.of("/"));
  private final Map<Long, ThreadAccount> accounts = new HashMap<>();
  private ProcessCpu.@Nullable Usage lastUsage;
  private long lastCoreWait;
  private long dropped;

  TimeDivider(Ompt ompt, JvmClocks clocks) {
    this.ompt = ompt;
    this.clocks = clocks;
  }

  long dropped() {
    return dropped;
  }

  /** Accounts for one interval, and returns the platform threads that are of interest in it. */
  List<Seen> divide(
      List<ThreadSnapshot> threads, long now, long interval, long paused, Tally tally) {
    List<Seen> seen = new ArrayList<>();
    for (ThreadSnapshot snapshot : threads) {
      OmptThread thread = snapshot.thread();
      if (thread.isVirtual() || thread.javaThread().getClass().getName().equals(CARRIER)) {
        continue;
      }
      ThreadAccount account = accounts.get(thread.id());
      if (account == null
          && snapshot.state() == ThreadState.IDLE
          && snapshot.nanosInState() > interval) {
        continue;
      }
      if (account == null
          && accounts.size() >= MAX_THREADS
          && (!snapshot.state().isWork() || accounts.size() >= 2 * MAX_THREADS)) {
        dropped += snapshot.state().isWork() ? 1 : 0;
        continue;
      }
      account = accounts.computeIfAbsent(thread.id(), id -> new ThreadAccount());
      account.lastRound = now;
      account.coreWait = 0;
      Seen each = new Seen(snapshot, account, ompt.identityOf(thread));
      seen.add(each);
      if (snapshot.state().isWork() || snapshot.nanosInState() < 2 * interval) {
        divide(each, interval - paused, paused, tally);
      }
    }
    accounts.values().removeIf(account -> account.lastRound != now);
    readProcess(now, tally);
    return seen;
  }

  private void divide(Seen seen, long interval, long paused, Tally tally) {
    ThreadAccount account = seen.account();
    boolean isNew = account.isNew();
    long reading = clocks.of(seen.thread().id());
    if (reading == CpuClocks.UNKNOWN) {
      return;
    }
    long used = account.used(reading);
    boolean works = seen.state().isWork();
    account.isBlocked =
        works
            && used < interval / 2
            && !account.lastStackComputes
            && clocks.isOutsideJava(seen.thread()).orElse(account.lastStackBlocks || used == 0);
    if (isNew) {
      return;
    }
    tally.add(Topic.CPU, seen.group(), used);
    // A sample of the state stands for the whole interval, so only the sums of many are right.
    long stalled = (works ? interval : 0) - used;
    if (account.isBlocked) {
      tally.add(Topic.NATIVE_WAIT, stalled);
    } else {
      account.coreWait = account.certainCoreWait(stalled, used);
      tally.add(Topic.CORE_WAIT, seen.group(), account.coreWait);
      tally.add(Topic.THREADS_PAUSED, seen.wantsCpu() ? paused : 0);
    }
  }

  private void readProcess(long now, Tally tally) {
    if (tally.total(Topic.CORE_WAIT) > tally.total(Topic.CPU)) {
      lastCoreWait = now;
    }
    ProcessCpu.Usage last = lastUsage;
    if (lastCoreWait == 0 || now - lastCoreWait > PROCESS_READING_NANOS) {
      lastUsage = null;
    } else if (last == null || now - last.atNanos() >= PROCESS_READING_NANOS) {
      ProcessCpu.Usage usage = process.read(System.nanoTime()).orElse(null);
      lastUsage = usage;
      if (last != null && usage != null) {
        tally.add(Topic.PROCESS_ELAPSED, usage.atNanos() - last.atNanos());
        tally.add(Topic.PROCESS_CPU, usage.cpuNanos() - last.cpuNanos());
        tally.add(Topic.THROTTLED, usage.throttledNanos() - last.throttledNanos());
      }
    }
  }
}
