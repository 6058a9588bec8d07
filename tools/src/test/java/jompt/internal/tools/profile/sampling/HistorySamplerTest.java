package jompt.internal.tools.profile.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jompt.internal.tools.history.FrameTable;
import jompt.internal.tools.history.History;
import jompt.internal.tools.history.Row;
import jompt.internal.tools.simulation.Simulation;
import jompt.internal.tools.simulation.StatisticsBuilder;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.StateInfo;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import org.junit.jupiter.api.Test;

class HistorySamplerTest {
  private static final long MILLIS = Simulation.MILLIS;

  private final Simulation time = new Simulation();
  private final History history = new History(Duration.ofHours(1), () -> Long.MAX_VALUE);
  private final List<ThreadSnapshot> threads = new ArrayList<>();
  private long nanosPerStack;
  private long nanosInStacks;
  private long lastStackAt;
  private boolean mayPause = true;

  private final Ompt ompt =
      Simulation.stub(
          Ompt.class,
          Map.of(
              "statistics",
              given -> StatisticsBuilder.after(time.now() / MILLIS).build(),
              "stillNanos",
              given -> 0L,
              "snapshot",
              given -> threads,
              "getState",
              given -> new StateInfo(snapshotOf(given[0]).state(), null),
              "mayPause",
              given -> mayPause,
              "identityOf",
              given -> Identity.named("pool"),
              "stackOf",
              given -> takeStack()));
  private final HistorySampler sampler =
      new HistorySampler(ompt, history, HistorySampler.LIGHT, time::now);

  @Test
  void eachStackStandsForAllThreadsOfItsKind() {
    addThreads(3, ThreadState.WORK_PARALLEL);
    addThreads(2, ThreadState.WAIT_SLEEP);
    addThreads(50, ThreadState.IDLE);

    Map<Row.Sampled, Long> samples = sampleFor(10_000);

    // Each round stands for the pause before it.
    long covered = HistorySampler.LIGHT.firstPauseNanos() + lastStackAt;
    assertThat(covered).isGreaterThan(9_000 * MILLIS);
    assertThat(samples)
        .containsOnly(
            Map.entry(sampled(ThreadState.WORK_PARALLEL), 3 * covered),
            Map.entry(sampled(ThreadState.WAIT_SLEEP), 2 * covered));
  }

  @Test
  void slowStacksAreTakenRarely() {
    addThreads(1, ThreadState.WORK_PARALLEL);
    nanosPerStack = 20 * MILLIS;

    sampleFor(1_000_000);

    long allowed = 1_000 * MILLIS + HistorySampler.LIGHT.advanceNanos() + 3 * nanosPerStack;
    assertThat(nanosInStacks).isBetween(allowed / 2, allowed);
  }

  @Test
  void withNoAllowanceOfPausesItTakesNoStackAndStillReadsTheCounters() {
    addThreads(1, ThreadState.WORK_PARALLEL);
    mayPause = false;

    assertThat(sampleFor(60_000)).isEmpty();
    assertThat(history.latest(30_000 * MILLIS).steps(100)).hasSizeBetween(29, 31);
  }

  @Test
  void aVeryDeepStackKeepsBothEnds() {
    List<Site> kept =
        new FrameTable()
            .shared(IntStream.range(0, 1_000).mapToObj(i -> Simulation.site("m" + i)).toList());

    assertThat(kept)
        .map(FrameTable::nameOf)
        .hasSizeLessThan(100)
        .startsWith("app.App.m0")
        .contains("(frames left out)")
        .endsWith("app.App.m999");
  }

  private Map<Row.Sampled, Long> sampleFor(long millis) {
    while (time.now() < millis * MILLIS) {
      time.passNanos(sampler.sample());
    }
    history.read(ompt.statistics());
    return history.whole().nanosOf(Row.Sampled.class);
  }

  private static Row.Sampled sampled(ThreadState state) {
    return new Row.Sampled(
        Identity.named("pool"),
        state,
        List.of(new Site("java.util.Random", "next", null, -1)),
        List.of(
            new Site("app.App", "inner", "App.java", 1), new Site("app.App", "outer", null, -1)));
  }

  private List<StackTraceElement> takeStack() {
    lastStackAt = time.now();
    time.passNanos(nanosPerStack);
    nanosInStacks += nanosPerStack;
    return List.of(
        new StackTraceElement(
            null, "java.base", null, "java.util.Random", "next", "Random.java", 9),
        new StackTraceElement("app.App", "inner", "App.java", 1),
        new StackTraceElement("app.App", "inner", "App.java", 2),
        new StackTraceElement("app.App", "outer", "App.java", 3));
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
}
