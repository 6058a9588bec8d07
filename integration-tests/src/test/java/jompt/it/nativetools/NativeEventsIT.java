package jompt.it.nativetools;

import static jompt.it.nativetools.LoggedEvent.count;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.ompt.ThreadState;
import org.junit.jupiter.api.Test;

class NativeEventsIT {
  private static Jvm logged(String program, Jdk jdk) {
    return Program.named("native/" + program)
        .on(jdk)
        .flags("-Xcheck:jni")
        .env("JOMPT_SITE_MAP", "sites.map")
        .agent("tool=" + C.tool("logging_tool"));
  }

  private static void assertEveryTaskEnds(List<LoggedEvent> events) {
    assertThat(
            count(events, "task_complete")
                + count(events, "task_cancel")
                + count(events, "task_discard"))
        .isEqualTo(count(events, "task_create"));
  }

  @OnEachJdk
  void everyCallbackArrivesAndParkedThreadsEndThemselvesAtExit(Jdk jdk) {
    List<LoggedEvent> events = LoggedEvent.of(logged("Tour", jdk).env("LOG_EXTENSIONS", "1").run());

    assertThat(events.stream().map(LoggedEvent::name).distinct())
        .contains("thread_begin initial", "thread_begin worker", "masked+", "join_barrier_wait+")
        .contains("loop+", "dispatch chunk", "sections+", "dispatch section")
        .contains("barrier+", "single_executor+", "single_other+", "taskwait+", "taskgroup+")
        .contains("task_create dependent", "dependences 2", "cancel activated", "cancel discarded")
        .contains(
            "mutex_acquired critical", "mutex_acquired atomic", "mutex_acquire test_nest_lock")
        .contains("task_failed java.lang.NumberFormatException", "result_read", "completer_count")
        .contains("barrier_register 1", "barrier_arrive phase=0 deregisters=1")
        .contains("pool_begin common", "pool_end common");
    assertEveryTaskEnds(events);
    assertThat(count(events, "task_cancel")).as("the task that was waiting at exit").isPositive();
    assertThat(events)
        .filteredOn(event -> event.name().equals("wait+"))
        .extracting(LoggedEvent::state)
        .contains("idle", "wait_taskwait", "wait_barrier_explicit");
  }

  @Test
  void noThreadAsksForALockBeforeItsInitHasReturned() {
    List<LoggedEvent> events = LoggedEvent.of(logged("NewLocks", Jdk.current()).run());

    assertThat(count(events, "lock_init")).isEqualTo(300);
  }

  @Test
  void theMapFileNamesEachSite() {
    Child child = logged("CountedWork", Jdk.current()).run();
    List<LoggedEvent> events = LoggedEvent.of(child);
    Path map = child.file("sites.map");

    assertThat(sitesOf(events, "parallel_begin", map))
        .containsExactly("CountedWork.main(CountedWork.java:40)");
    assertThat(sitesOf(events, "mutex_acquired", map))
        .containsExactly("CountedWork$Split.compute(CountedWork.java:28)");
    assertThat(sitesOf(events, "taskwait_wait-", map))
        .containsExactlyInAnyOrder(
            "CountedWork$Split.compute(CountedWork.java:23)",
            "CountedWork$Split.compute(CountedWork.java:24)");
    assertThat(sitesOf(events, "task_create", map))
        .containsExactlyInAnyOrder(
            "CountedWork.main(CountedWork.java:40)",
            "CountedWork$Split.compute(CountedWork.java:21)",
            "CountedWork$Split.compute(CountedWork.java:22)");
  }

  private static List<String> sitesOf(List<LoggedEvent> events, String kind, Path map) {
    List<String[]> ranges = Project.read(map).lines().map(line -> line.split(" ", 3)).toList();
    return events.stream()
        .filter(event -> event.kind().equals(kind))
        .map(LoggedEvent::site)
        .distinct()
        .map(
            site -> ranges.stream().filter(range -> covers(range, site)).findAny().orElseThrow()[2])
        .toList();
  }

  private static boolean covers(String[] range, long address) {
    long offset = address - Long.parseLong(range[0], 16);
    return offset >= 0 && offset < Long.parseLong(range[1], 16);
  }

  @OnEachJdkWithVirtualThreads
  void virtualThreadsShowTheirTasksAndLocksOnTheirCarriers(Jdk jdk) {
    List<LoggedEvent> events = LoggedEvent.of(logged("OnVirtualThreads", jdk).run());

    assertThat(count(events, "thread_begin other")).isPositive();
    for (String kind : List.of("mutex_acquire", "mutex_acquired", "mutex_released")) {
      // By site, because JDK 21 takes locks of its own after a garbage collection.
      Map<Long, Long> bySite =
          events.stream()
              .filter(event -> event.kind().equals(kind))
              .collect(Collectors.groupingBy(LoggedEvent::site, Collectors.counting()));
      assertThat(bySite).as(kind).containsValue(100L);
    }
    assertThat(count(events, "task_create")).isGreaterThan(100);
    assertEveryTaskEnds(events);
    assertThat(count(events, "parallel_begin") + count(events, "implicit+")).isZero();
  }

  @Test
  void aThreadThatIsRunningAtExitGetsNoEndAndDoesNotHoldUpTheTool() {
    Child child =
        logged("RunningAtExit", Jdk.current()).env("OMP_TOOL_VERBOSE_INIT", "stderr").run();

    assertThat(child.succeeded().out()).contains("finalize").doesNotContain("FAULT");
    assertThat(child.err()).contains("got no end events: 1\n");
  }

  @Test
  void aToolThatFinalizesItselfGetsItsEndsAndNothingMore() {
    Child child = logged("Control", Jdk.current()).args(4).run();

    assertThat(count(LoggedEvent.of(child), "parallel_begin")).isEqualTo(1);
    assertThat(child.out()).containsOnlyOnce("finalize").endsWith("answer=0\n");
  }

  @Test
  void detachFinalizesTheToolAndItIsNotStartedAgain() {
    Jdk jdk = Jdk.newest();
    String options = "port=0,tool=" + C.tool("logging_tool");
    Jvm jvm = Program.named("native/StreamPerLine").on(jdk).env("JOMPT_SITE_MAP", "sites.map");
    try (Child child = jvm.start().awaitOut("ready")) {
      Command.jompt(jdk, "attach", child.pid(), options).run().succeeded();
      child.pressEnter().awaitOut("sum 1: 2016");
      Command.jompt(jdk, "detach", child.pid()).run().succeeded();
      child.awaitOut("finalize").pressEnter().awaitOut("sum 2: 2016");
      Child again = Command.jompt(jdk, "attach", child.pid(), options).run();
      child.pressEnter().awaitOut("sum 3: 2016");

      assertThat(again.out() + again.err()).contains("starts once in a process");
      assertThat(child.succeeded().out())
          .containsOnlyOnce("parallel_end")
          .containsOnlyOnce("finalize")
          .doesNotContain("FAULT");
    }
  }

  @Test
  void allEntryPointsAnswer() {
    Child child =
        Program.named("native/Control")
            .on(Jdk.current())
            .agent("tool=" + C.tool("entry_points_tool"))
            .args(3)
            .run();
    Map<String, String> values = C.printedValues(child.succeeded());

    assertThat(child.out().lines())
        .contains("version=202111", "runtime=jompt", "entry_points=19", "unknown_entry_point=0")
        .contains("set_control_tool=5", "set_task_dependence=3", "set_target=1", "set_flush=1")
        .contains("set_nonsense=0", "late_mutex_callback=1", "own_callback=1", "other_callback=0")
        .contains("state=0", "region_0=2", "team_size=1", "region_1=0", "region_-1=0")
        .contains("task_0=2", "task_flags=1", "task_is_in_region_0=1", "thread_num=0", "task_1=0")
        .contains("task_memory=0", "thread_data=1", "ids_differ=1", "has_procs=1")
        .contains("places=0", "place_procs=0", "place=-1", "partition=0", "devices=0")
        .contains("in_target=0", "jompt_mutex_impl_shared=2", "answer=123");
    for (ThreadState state : ThreadState.values()) {
      String name = (state.value() >= 0x200 ? "jompt_state_" : "ompt_state_") + state.omptName();
      if (state != ThreadState.UNDEFINED) {
        assertThat(values).containsEntry(name, Integer.toString(state.value()));
      }
    }
  }
}
