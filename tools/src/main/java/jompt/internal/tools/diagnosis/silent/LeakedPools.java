package jompt.internal.tools.diagnosis.silent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.waits.PoolLoad;

/** Finds pools that were never shut down: many from one site, or one that stops the JVM's exit. */
public final class LeakedPools {
  /** As many pools of one site as this, used and then left alone, are taken for a leak. */
  public static final int MIN_POOLS = 10;

  private static final long SECOND = 1_000_000_000L;

  /** A pool that gets work every few seconds must have had the time to show it. */
  private static final long MIN_IDLE_NANOS = 5 * SECOND;

  private Map<Long, Rest> rests = new HashMap<>();

  /**
   * A pool's time without work.
   *
   * @param wasWoken whether it got work again after a rest, which a forgotten pool never does
   */
  private record Rest(long progress, long since, boolean wasWoken) {}

  /** Takes the pools as they are at {@code now}. At exit, no pool will get more work. */
  public List<Diagnosis> check(List<PoolLoad> pools, long now, boolean isExiting) {
    Map<Long, Rest> next = new HashMap<>();
    Map<String, List<PoolLoad>> forgotten = new LinkedHashMap<>();
    for (PoolLoad pool : pools) {
      Rest rest = rests.get(pool.id());
      boolean isIdle = pool.busy() == 0 && pool.queued() == 0;
      if (rest == null || !isIdle || rest.progress != pool.progress()) {
        boolean hadRested =
            rest != null && rest.progress > 0 && now - rest.since >= SECOND + SECOND / 2;
        rest = new Rest(pool.progress(), now, hadRested || (rest != null && rest.wasWoken));
      }
      next.put(pool.id(), rest);
      boolean hasRested =
          isExiting || now - rest.since >= (pool.keepsJvmAlive() ? SECOND : MIN_IDLE_NANOS);
      if (isIdle
          && hasRested
          && !pool.isShutDown()
          && pool.workers() > 0
          && (pool.keepsJvmAlive() || (pool.progress() > 0 && !rest.wasWoken))) {
        forgotten.computeIfAbsent(pool.identity().label(), unused -> new ArrayList<>()).add(pool);
      }
    }
    rests = next;
    List<Diagnosis> diagnoses = new ArrayList<>();
    forgotten.forEach(
        (name, group) -> {
          if (group.size() >= MIN_POOLS || group.get(0).keepsJvmAlive()) {
            diagnoses.add(diagnose(name, group));
          }
        });
    return diagnoses;
  }

  private static Diagnosis diagnose(String name, List<PoolLoad> group) {
    String threads = Figures.count(group.stream().mapToInt(PoolLoad::workers).sum(), "idle thread");
    String message =
        group.size() == 1
            ? "%s was never shut down, and keeps %s."
                .formatted(Words.capitalized(Words.pool(group.get(0).identity())), threads)
            : "%s pools from %s were used and never shut down, and keep %s."
                .formatted(group.size(), name, threads);
    if (group.get(0).keepsJvmAlive()) {
      message += " The main method has returned, and only idle pools keep the JVM from exiting.";
    }
    return Diagnosis.of(
        Kind.LEAKED_POOL, name, message, List.of(), Words.siteOf(group.get(0).identity()));
  }
}
