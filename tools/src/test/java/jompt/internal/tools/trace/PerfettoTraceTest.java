package jompt.internal.tools.trace;

import static jompt.internal.tools.simulation.Simulation.MILLIS;
import static jompt.ompt.MutexKind.NEST_LOCK;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.simulation.Simulation;
import jompt.internal.tools.simulation.Simulation.Actor;
import jompt.ompt.Invoker;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.Region;
import jompt.ompt.Task;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PerfettoTraceTest {
  @TempDir Path directory;

  private final Simulation time = new Simulation();
  private final Actor main = time.outsider("main");
  private final Actor worker = time.worker("worker");
  private PerfettoTrace tool;

  @Test
  void aParkedWorkersWaitEndsWithItsRegion() throws IOException {
    Region region = main.open("region", 1, Invoker.RUNTIME);
    worker.run(main.fork("task"), 5);
    worker.await(ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL);
    time.pass(1);
    main.close(region);
    time.pass(1_000);
    worker.wake();

    assertThat(finish())
        .containsExactly(
            "0 begin app.App.region(App.java:1)",
            "0 create task",
            "0 begin " + Simulation.class.getName(),
            "5 end",
            "5 begin wait_barrier_implicit_parallel",
            "6 end",
            "6 end");
  }

  @Test
  void aDiscardedTaskEndsNoSlice() throws IOException {
    worker.run(main.submit("running"));
    Task unwanted = worker.submit("unwanted");
    worker.discard(unwanted);
    time.pass(3);
    worker.complete();

    assertThat(finish()).endsWith("0 create task", "0 discard task", "3 end");
  }

  @Test
  void aReleaseThatIsReportedLateStillComesBeforeItsWakeUp() throws IOException {
    WaitId lock = time.waitId("lock");
    tool.mutexAcquired(main, NEST_LOCK, lock);
    worker.await(ThreadState.WAIT_LOCK, lock);
    time.pass(10);
    worker.wake();
    tool.mutexAcquired(worker, NEST_LOCK, lock);
    tool.mutexReleased(worker, NEST_LOCK, lock);
    time.pass(5);
    tool.mutexReleased(main, NEST_LOCK, lock);

    assertThat(finish()).containsExactly("0 begin wait_lock", "10 end", "9 release", "10 wake up");
  }

  @Test
  void onlyASlowEntryToAMonitorIsAWait() throws IOException {
    WaitId monitor = time.waitId("monitor");
    for (int millis : List.of(0, 7)) {
      tool.mutexAcquire(main, MutexKind.CRITICAL, MutexImplementation.EXCLUSIVE, monitor);
      time.pass(millis);
      tool.mutexAcquired(main, MutexKind.CRITICAL, monitor);
      tool.mutexReleased(main, MutexKind.CRITICAL, monitor);
    }

    assertThat(finish()).containsExactly("0 begin wait_critical", "7 end");
  }

  @Test
  void slicesBalanceWhateverIsDropped() throws IOException {
    Track track = new Track(1, "main");

    assertThat(
            encode(
                List.of(
                    begin(track, 0, "outer"),
                    TraceEvent.end(track, 0, 1),
                    begin(track, 1, "first"),
                    begin(track, 1, "second"),
                    TraceEvent.end(track, 0, 0))))
        .containsExactly(
            "0 begin outer", "0 begin first", "0 end", "0 begin second", "0 end", "0 end");
  }

  @Test
  void namesSurviveTheClearingOfTheInternedOnes() throws IOException {
    Track track = new Track(1, "main");
    List<TraceEvent> events = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 3 * PacketEncoder.MAX_INTERNED; i++) {
      String name = i % 2 == 0 ? "again" : "name " + i;
      events.add(TraceEvent.instant(track, 0, "test", name, null, 0));
      expected.add("0 " + name);
    }

    assertThat(encode(events)).isEqualTo(expected);
  }

  @BeforeEach
  void start() {
    tool = new PerfettoTrace(directory.resolve("t"), Long.MAX_VALUE, time::now);
    assertThat(time.start(tool)).isTrue();
  }

  @AfterEach
  void stopWriter() {
    tool.finish();
  }

  private List<String> finish() throws IOException {
    tool.finish();
    assertThat(time.warnings).isEmpty();
    return decode(Files.readAllBytes(directory.resolve("t")));
  }

  private static TraceEvent begin(Track track, int depth, String name) {
    return new TraceEvent(TraceEvent.Type.BEGIN, track, 0, depth, "test", name, null, 0);
  }

  private static List<String> encode(List<TraceEvent> events) throws IOException {
    ProtoBuffer packets = new ProtoBuffer();
    events.forEach(new PacketEncoder(packets, 1)::encode);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(packets.take());
    return decode(bytes.toByteArray());
  }

  /** Returns each event as its millisecond, type and name. */
  private static List<String> decode(byte[] trace) throws IOException {
    List<String> events = new ArrayList<>();
    Map<Long, String> names = new HashMap<>();
    for (ByteString bytes : UnknownFieldSet.parseFrom(trace).getField(1).getLengthDelimitedList()) {
      UnknownFieldSet packet = UnknownFieldSet.parseFrom(bytes);
      if (number(packet, 13) == 1) {
        names.clear();
      }
      UnknownFieldSet name = message(message(packet, 12), 2);
      name.getField(2)
          .getLengthDelimitedList()
          .forEach(text -> names.put(number(name, 1), text.toStringUtf8()));
      if (packet.hasField(11)) {
        UnknownFieldSet event = message(packet, 11);
        long type = number(event, 9);
        String what =
            type == 2 ? "end" : (type == 1 ? "begin " : "") + names.get(number(event, 10));
        events.add(number(packet, 8) / MILLIS + " " + what);
      }
    }
    return events;
  }

  private static UnknownFieldSet message(UnknownFieldSet parent, int field) throws IOException {
    return UnknownFieldSet.parseFrom(
        ByteString.copyFrom(parent.getField(field).getLengthDelimitedList()));
  }

  private static long number(UnknownFieldSet message, int field) {
    return message.getField(field).getVarintList().get(0);
  }
}
