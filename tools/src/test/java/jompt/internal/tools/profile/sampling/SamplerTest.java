package jompt.internal.tools.profile.sampling;

import static jompt.internal.tools.simulation.Simulation.MILLIS;
import static jompt.internal.tools.simulation.Simulation.site;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jompt.internal.tools.simulation.Simulation;
import jompt.internal.tools.simulation.StatisticsBuilder;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.StateInfo;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import org.junit.jupiter.api.Test;

class SamplerTest {
  private final Simulation time = new Simulation();
  private final Sampler sampler = new Sampler(Sampler.LIGHT, time::now);
  private final List<ThreadSnapshot> threads = new ArrayList<>();
  private long nanosPerStack;
  private long nanosInStacks;
  private long lastStackAt;

  private final Ompt ompt =
      Simulation.stub(
          Ompt.class,
          Map.of(
              "statistics", given -> statistics(),
              "snapshot", given -> threads,
              "getState", given -> new StateInfo(snapshotOf(given[0]).state(), null),
              "logicalStack", given -> takeStack()));

  @Test
  void eachStackStandsForAllThreadsOfItsKind() {
    addThreads(3, ThreadState.WORK_PARALLEL);
    addThreads(2, ThreadState.WAIT_LOCK);
    addThreads(50, ThreadState.IDLE);

    Sampler.Samples samples = sampleFor(10_000);

    // Each round stands for the pause before it.
    long covered = Sampler.LIGHT.firstPauseNanos() + lastStackAt;
    assertThat(covered).isGreaterThan(9_000 * MILLIS);
    assertThat(samples.work().root().nanos()).isEqualTo(3 * covered);
    assertThat(samples.waiting().root().nanos()).isEqualTo(2 * covered);
    assertThat(firstPath(samples.work())).containsExactly("pool", "app.App.outer", "app.App.inner");
    assertThat(firstPath(samples.waiting())).startsWith("waiting for a lock");
  }

  @Test
  void theSamplesOnlyDivideTheTimeThatTheRuntimeCounted() {
    addThreads(1, ThreadState.WORK_PARALLEL);
    sampleFor(1_000);

    Statistics counted =
        StatisticsBuilder.after(1_000)
            .pool("pool", Map.of(ThreadState.WORK_PARALLEL, 250L))
            .build();

    assertThat(sampler.samples(counted).work().root().nanos()).isEqualTo(250 * MILLIS);
  }

  @Test
  void slowStacksAreTakenRarely() {
    addThreads(1, ThreadState.WORK_PARALLEL);
    nanosPerStack = 20 * MILLIS;

    sampleFor(1_000_000);

    long allowed = 1_000 * MILLIS + Sampler.LIGHT.advanceNanos() + 3 * nanosPerStack;
    assertThat(nanosInStacks).isBetween(allowed / 2, allowed);
  }

  @Test
  void aLongRunsTimelineIsThinnedAndLosesNoTime() {
    List<Timeline.Reading> timeline = sampleFor(24 * 3_600_000).timeline();

    assertThat(timeline).hasSizeBetween(Timeline.MAX_READINGS / 2, Timeline.MAX_READINGS + 1);
    assertThat(timeline.get(0).uptimeNanos()).isZero();
    assertThat(timeline.get(timeline.size() / 2).uptimeNanos())
        .isCloseTo(time.now() / 2, withinPercentage(20));
    Map<String, long[]> last = timeline.get(timeline.size() - 1).nanosByPool();
    assertThat(last).hasSize(Timeline.MAX_POOLS + 1);
    assertThat(last.get(Timeline.OTHER_POOLS)[0]).isEqualTo(2 * (time.now() / MILLIS * MILLIS));
  }

  @Test
  void aFullTreeCutsNewPathsShortAndKeepsTheirTime() {
    CallTree tree = new CallTree();
    for (int i = 0; i < CallTree.MAX_NODES + 9; i++) {
      tree.add("pool", List.of(site("method" + i)), 1);
    }

    CallTree.Node pool = tree.root().children().iterator().next();
    assertThat(pool.children()).hasSize(CallTree.MAX_NODES - 1);
    assertThat(pool.nanos()).isEqualTo(CallTree.MAX_NODES + 9);
    assertThat(tree.dropped()).isEqualTo(10);
  }

  @Test
  void aVeryDeepStackKeepsBothEnds() {
    CallTree tree = new CallTree();
    tree.add("pool", IntStream.range(0, 1_000).mapToObj(i -> site("m" + i)).toList(), 1);

    assertThat(firstPath(tree))
        .hasSize(CallTree.MAX_DEPTH)
        .startsWith("pool", "app.App.m999")
        .contains("(frames left out)")
        .endsWith("app.App.m0");
  }

  @Test
  void aMonitorKeepsItsFirstNameAndAWaitSeenTwiceCountsOnce() {
    Monitors monitors = new Monitors();
    List<Site> holder = List.of(site("reindex"));
    monitors.add(1, List.of(site("lookup")), new MonitorProbe.Sighting("Object@1", 7, holder), 10);
    monitors.add(1, List.of(site("lookup")), new MonitorProbe.Sighting("Object@1", 7, holder), 10);
    monitors.add(2, List.of(site("count")), new MonitorProbe.Sighting("Object@1", 7, List.of()), 5);

    assertThat(monitors.read(50)).hasSize(1);
    LockStatistics lock = monitors.read(50).get(0);
    assertThat(lock.name()).isEqualTo("synchronized at " + site("lookup"));
    assertThat(lock.waitTime().count()).isEqualTo(2);
    assertThat(lock.waitTime().sumNanos()).isEqualTo(50);
    assertThat(lock.holders()).containsExactly(new SiteShare(holder, 40));

    for (int i = 0; i < 1_000; i++) {
      monitors.add(i, List.of(site("m" + i)), new MonitorProbe.Sighting("@" + i, 1, holder), 1);
    }
    assertThat(monitors.read(50)).hasSize(Monitors.MAX_NAMES + 1);
  }

  private Sampler.Samples sampleFor(long millis) {
    while (time.now() < millis * MILLIS) {
      time.passNanos(sampler.sample(ompt));
    }
    return sampler.samples(statistics());
  }

  private Statistics statistics() {
    StatisticsBuilder statistics = StatisticsBuilder.after(time.now() / MILLIS);
    for (int i = 0; i < Timeline.MAX_POOLS + 2; i++) {
      statistics.pool("pool " + i, Map.of(ThreadState.WORK_SERIAL, time.now() / MILLIS));
    }
    return statistics.build();
  }

  private List<Site> takeStack() {
    lastStackAt = time.now();
    time.passNanos(nanosPerStack);
    nanosInStacks += nanosPerStack;
    return List.of(site("inner"), site("inner"), site("outer"));
  }

  private void addThreads(int count, ThreadState state) {
    for (int i = 0; i < count; i++) {
      threads.add(new ThreadSnapshot(time.worker("worker"), state, null, 0));
    }
  }

  private ThreadSnapshot snapshotOf(Object thread) {
    return threads.stream()
        .filter(each -> each.thread().javaThread().equals(thread))
        .findAny()
        .orElseThrow();
  }

  private static List<String> firstPath(CallTree tree) {
    List<String> path = new ArrayList<>();
    for (CallTree.Node node = tree.root(); !node.children().isEmpty(); ) {
      node = node.children().iterator().next();
      path.add(node.name());
    }
    return path;
  }
}
