package jompt.internal.tools.metrics;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.tools.metrics.Reading.Amount;
import jompt.internal.tools.metrics.Reading.SeriesKey;
import jompt.ompt.metrics.Metric;
import jompt.ompt.statistics.Identity;

/**
 * Keeps a scrape under 5,000 series, and no counter falls or comes and goes.
 *
 * <p>Whatever has been given series keeps them for as long as it is read. The growth of the rest is
 * added to {@code other}. One of those gets its own series when there is room again, and they count
 * from then on, so that nothing is counted twice. Not thread-safe.
 */
final class SeriesLimit {
  /** The rest is for {@code other}, and for the agent's own series. */
  private static final int ROOM = 4_500;

  private static final String OTHER = Identity.OTHER.label();
  private static final Set<String> KEPT_IN_OTHER = Set.of("state", "outcome", "kind");

  /** A sum of some limits is no limit of {@code other}. */
  private static final Set<Family> LIMITS =
      Set.of(Family.POOL_MAX_SIZE, Family.POOL_QUEUE_CAPACITY, Family.RESOURCE_CAPACITY);

  private final Map<Subject, Integer> cost = new EnumMap<>(Subject.class);
  private final Set<Member> named = new HashSet<>();
  private final Set<Member> refused = new HashSet<>();
  private final Map<SeriesKey, Amount> countedAsOther = new HashMap<>();
  private final Map<SeriesKey, Amount> otherTotals = new HashMap<>();
  private long refusals;

  /** One pool, one lock and so on. */
  private record Member(Subject subject, List<String> labelValues) {
    static Member of(SeriesKey key) {
      Subject subject = key.family().subject;
      return new Member(subject, key.labelValues().subList(0, subject.identifyingLabels));
    }
  }

  SeriesLimit() {
    for (Family family : Family.values()) {
      cost.merge(family.subject, family.seriesPerSubject(), Integer::sum);
    }
  }

  /** Newcomers get room in the order of the reading. */
  Reading apply(Reading whole) {
    admit(whole.series().keySet());
    countedAsOther.keySet().retainAll(whole.series().keySet());
    Reading limited = new Reading();
    whole
        .series()
        .forEach(
            (key, amount) -> {
              if (!refused.contains(Member.of(key))) {
                Amount before = countedAsOther.get(key);
                limited.put(key, before == null ? amount : since(before, amount));
              } else if (key.family().type != Metric.Type.GAUGE) {
                Amount before = countedAsOther.put(key, amount);
                otherTotals.merge(
                    asOther(key), before == null ? amount : since(before, amount), Amount::plus);
              } else {
                limited.put(asOther(key), amount);
              }
            });
    otherTotals.forEach(limited::put);
    limited
        .series()
        .keySet()
        .removeIf(key -> LIMITS.contains(key.family()) && key.equals(asOther(key)));
    limited.of("series").add(Family.DROPPED_TOTAL, (double) refusals);
    return limited;
  }

  private void admit(Set<SeriesKey> keys) {
    Set<Member> present = new LinkedHashSet<>();
    for (SeriesKey key : keys) {
      if (key.family().subject != Subject.AGENT && !key.equals(asOther(key))) {
        present.add(Member.of(key));
      }
    }
    named.retainAll(present);
    refused.retainAll(present);
    Map<Subject, Integer> members = new EnumMap<>(Subject.class);
    named.forEach(member -> members.merge(member.subject(), 1, Integer::sum));
    present.removeAll(named);
    for (Member newcomer : present) {
      members.merge(newcomer.subject(), 1, Integer::sum);
      if (seriesPromised(members) <= ROOM) {
        named.add(newcomer);
        refused.remove(newcomer);
      } else {
        members.merge(newcomer.subject(), -1, Integer::sum);
        refusals += refused.add(newcomer) ? 1 : 0;
      }
    }
  }

  private int seriesPromised(Map<Subject, Integer> members) {
    int series = 0;
    for (Subject subject : Subject.values()) {
      series +=
          cost.getOrDefault(subject, 0)
              * Math.max(members.getOrDefault(subject, 0), subject.guaranteed);
    }
    return series;
  }

  /** A total that has fallen is of something that ended and began again between two readings. */
  private static Amount since(Amount before, Amount now) {
    return now.number() < before.number() ? now : now.minus(before);
  }

  private static SeriesKey asOther(SeriesKey key) {
    List<String> values = new ArrayList<>();
    for (String label : key.family().labels()) {
      values.add(KEPT_IN_OTHER.contains(label) ? key.labelValues().get(values.size()) : OTHER);
    }
    return new SeriesKey(key.family(), values);
  }
}
