package jompt.internal.tools.diagnosis.silent;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.doctor.notes.Surge;
import jompt.ompt.statistics.Identity;
import jompt.ompt.waits.PoolLoad;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;

/** Finds fork/join pools that have added many threads in place of blocked ones. */
public final class CompensationStorms {
  private static final int MAX_POOLS = 100;
  private static final int MAX_SITES = 3;

  private final Map<String, Storm> storms = new LinkedHashMap<>();

  private record Storm(Surge peak, Identity pool, List<String> sites, boolean isTold) {}

  /** Notes a surge. The first of a pool costs a snapshot, to see where its workers block. */
  public void add(Surge surge, Supplier<WaitSnapshot> snapshot) {
    Storm storm = storms.get(surge.pool());
    if (storm == null && storms.size() < MAX_POOLS) {
      WaitSnapshot now = snapshot.get();
      Identity pool =
          now.pools().stream()
              .map(each -> each.load().identity())
              .filter(each -> each.label().equals(surge.pool()))
              .findAny()
              .orElse(Identity.named(surge.pool()));
      storms.put(surge.pool(), new Storm(surge, pool, blockingSites(surge.pool(), now), false));
    } else if (storm != null && surge.threads() > storm.peak.threads()) {
      storms.put(surge.pool(), new Storm(surge, storm.pool, storm.sites, storm.isTold));
    }
  }

  /** Returns the storms under way. Each is told at least once, however short it was. */
  public List<Diagnosis> check(List<PoolLoad> pools) {
    storms
        .values()
        .removeIf(storm -> storm.isTold && pools.stream().noneMatch(storm.peak::goesOnIn));
    storms.replaceAll((pool, storm) -> new Storm(storm.peak, storm.pool, storm.sites, true));
    return storms.values().stream().map(CompensationStorms::diagnose).toList();
  }

  private static List<String> blockingSites(String poolName, WaitSnapshot snapshot) {
    List<Long> workers =
        snapshot.pools().stream()
            .filter(pool -> pool.load().name().equals(poolName))
            .flatMap(pool -> pool.workers().stream())
            .toList();
    return snapshot.threads().stream()
        .filter(thread -> workers.contains(thread.id()) && isBlockedInATask(thread))
        .collect(
            Collectors.groupingBy(
                thread -> thread.frames().get(0).toString(), Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MAX_SITES)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static boolean isBlockedInATask(ThreadView thread) {
    return thread.waiting().kind() != WaitKind.NONE && !thread.frames().isEmpty();
  }

  private static Diagnosis diagnose(Storm storm) {
    Surge peak = storm.peak;
    String message =
        "%s has a parallelism of %s, but grew to %s threads to stand in for blocked ones.%s"
            .formatted(
                Words.capitalized(Words.pool(storm.pool)),
                peak.parallelism(),
                peak.threads(),
                storm.sites.isEmpty() ? "" : " Most of them block at " + storm.sites.get(0) + ".");
    List<String> sites = new ArrayList<>(storm.sites);
    sites.addAll(Words.siteOf(storm.pool));
    return Diagnosis.of(Kind.COMPENSATION_STORM, peak.pool(), message, List.of(), sites);
  }
}
