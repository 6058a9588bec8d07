package jompt.internal.tools.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.LongSupplier;
import jompt.internal.tools.files.OutputKind;
import jompt.internal.tools.files.StreamedFile;
import jompt.internal.tools.text.Printable;
import jompt.internal.tools.trace.Track.RegionEnd;
import jompt.ompt.DataSlot;
import jompt.ompt.Endpoint;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.OmptThread;
import jompt.ompt.Region;
import jompt.ompt.Task;
import jompt.ompt.TaskStatus;
import jompt.ompt.ThreadState;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/**
 * Writes a timeline for Perfetto: a track for each thread, a slice for each region, task and wait,
 * and arrows from a task's creation to its run and from a release to the thread that it woke.
 */
@SuppressWarnings("NullAway.Init") // The rest comes with initialize, before any callback.
public final class PerfettoTrace implements Tool {
  /** A task, from its creation on. */
  private static final class TaskMark {
    final String function;
    volatile @Nullable Track runner;
    volatile long ended = Long.MAX_VALUE;

    TaskMark(String function) {
      this.function = function;
    }
  }

  private static final long LEAST_MONITOR_WAIT_NANOS = 50_000;

  private final Path file;
  private final long maxBytes;
  private final LongSupplier clock;
  private long start;
  private TraceWriter writer;
  private WakeUps wakeUps;
  private DataSlot<OmptThread, Track> tracks;
  private DataSlot<Region, RegionEnd> regionEnds;
  private DataSlot<Task, TaskMark> tasks;

  /**
   * Creates the tool. It opens its file when it is initialized, and ends it at {@code maxBytes}.
   */
  public PerfettoTrace(Path file, long maxBytes) {
    this(file, maxBytes, System::nanoTime);
  }

  PerfettoTrace(Path file, long maxBytes, LongSupplier clock) {
    this.maxBytes = maxBytes;
    this.file = file;
    this.clock = clock;
  }

  @Override
  public String name() {
    return "trace";
  }

  @Override
  public boolean initialize(ToolContext context) {
    try {
      writer =
          new TraceWriter(
              StreamedFile.create(file, OutputKind.TRACE, maxBytes, context::warn), context);
    } catch (IOException failure) {
      context.warn(String.valueOf(failure.getMessage()));
      return false;
    }
    start = clock.getAsLong();
    wakeUps = new WakeUps(writer);
    tracks = context.newThreadSlot();
    regionEnds = context.newRegionSlot();
    tasks = context.newTaskSlot();
    // Loads the classes that callbacks will need.
    TraceEvent unused = TraceEvent.end(new Track(0, Printable.cut("", 1)), new RegionEnd().time, 0);
    writer.start();
    return true;
  }

  @Override
  public void finish() {
    writer.finish();
  }

  @Override
  public void threadEnd(OmptThread thread) {
    Track track = tracks.get(thread);
    if (track != null) {
      writer.offer(TraceEvent.end(track, now(), 0));
    }
  }

  @Override
  public void parallelBegin(OmptThread thread, Task encountering, Region region) {
    regionEnds.set(region, new RegionEnd());
    begin(trackOf(thread), "region", region.site(), null, 0);
  }

  @Override
  public void parallelEnd(OmptThread thread, Task encountering, Region region) {
    RegionEnd regionEnd = regionEnds.get(region);
    if (regionEnd != null) {
      regionEnd.time = now();
      end(trackOf(thread), regionEnd.time);
    }
  }

  @Override
  public void implicitTask(
      OmptThread thread,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      int size,
      int index) {
    trackOf(thread).team =
        region == null || endpoint == Endpoint.END ? null : regionEnds.get(region);
  }

  @Override
  public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
    tasks.set(task, new TaskMark(function.getClass().getName()));
    writer.offer(
        TraceEvent.instant(trackOf(thread), now(), "create", "create task", null, task.id()));
  }

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
    Track track = trackOf(thread);
    TaskMark mark = tasks.get(status == TaskStatus.SWITCH ? next : prior);
    if (mark == null) {
      return;
    }
    if (status == TaskStatus.SWITCH) {
      mark.runner = track;
      begin(track, "task", mark.function, next.site(), -next.id());
    } else if (mark.runner != null) {
      mark.ended = now();
      end(track, mark.ended);
    } else {
      writer.offer(
          TraceEvent.instant(track, now(), "discard", "discard task", prior.site(), -prior.id()));
    }
  }

  @Override
  public void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {
    if (state == ThreadState.IDLE) {
      return;
    }
    Track track = trackOf(thread);
    if (endpoint == Endpoint.BEGIN) {
      track.waitBegan = begin(track, "wait", state, waitId, 0);
      track.isWaiting = true;
      track.waitedFor = waitId.value();
      if (state == ThreadState.WAIT_LOCK) {
        wakeUps.awaitLock(waitId.value());
      }
    } else if (track.isWaiting) {
      long now = now();
      RegionEnd team = state == ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL ? track.team : null;
      endWait(track, team == null ? now : Math.max(track.waitBegan, Math.min(now, team.time)));
      if (state == ThreadState.WAIT_BARRIER_EXPLICIT) {
        wakeUps.barrierLeft(track, waitId, now);
      }
    }
  }

  @Override
  public void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    if (kind == MutexKind.CRITICAL) {
      trackOf(thread).waitBegan = now();
    }
  }

  @Override
  public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    Track track = trackOf(thread);
    if (kind == MutexKind.CRITICAL) {
      addMonitorWait(track, waitId);
    }
    if (wakeUps.isAwaited(waitId.value())) {
      track.lastAcquisition = now();
      if (track.waitedFor == waitId.value()) {
        wakeUps.lockAcquiredAfterWait(track, waitId, track.lastAcquisition);
      }
    }
    track.waitedFor = 0;
  }

  /** Nothing tells whether a monitor is contended but how long it took to enter. */
  private void addMonitorWait(Track track, WaitId monitor) {
    long now = now();
    if (now - track.waitBegan >= LEAST_MONITOR_WAIT_NANOS && !track.isWaiting) {
      writer.offer(
          new TraceEvent(
              TraceEvent.Type.BEGIN,
              track,
              track.waitBegan,
              track.depth,
              "wait",
              ThreadState.WAIT_CRITICAL,
              monitor,
              0));
      writer.offer(TraceEvent.end(track, now, track.depth));
      track.waitedFor = monitor.value();
      wakeUps.awaitLock(monitor.value());
    }
  }

  @Override
  public void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {
    if (wakeUps.isAwaited(waitId.value())) {
      wakeUps.lockReleased(trackOf(thread), waitId, now());
    }
  }

  @Override
  public void barrierArrive(OmptThread thread, WaitId barrier, int phase, boolean deregisters) {
    wakeUps.barrierArrived(trackOf(thread), barrier.value(), phase, now());
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    Track track = trackOf(thread);
    TaskMark mark = tasks.get(producer);
    Track runner = mark == null ? null : mark.runner;
    if (mark != null && runner != null && runner != track && track.waitedFor != 0) {
      // The result is there a moment before its task reports its end.
      long now = now();
      long ended = Math.min(now, mark.ended) - 1;
      if (ended >= track.waitBegan) {
        wakeUps.draw(runner, ended, track, now, null);
      }
    }
    track.waitedFor = 0;
  }

  private long begin(
      Track track, String category, Object name, @Nullable Object detail, long flow) {
    long now = now();
    endWait(track, now);
    writer.offer(
        new TraceEvent(
            TraceEvent.Type.BEGIN, track, now, track.depth++, category, name, detail, flow));
    return now;
  }

  private void end(Track track, long time) {
    endWait(track, time);
    if (track.depth > 0) {
      writer.offer(TraceEvent.end(track, time, --track.depth));
    }
  }

  private void endWait(Track track, long time) {
    if (track.isWaiting) {
      track.isWaiting = false;
      writer.offer(TraceEvent.end(track, time, --track.depth));
    }
  }

  private Track trackOf(OmptThread thread) {
    Track track = tracks.get(thread);
    if (track == null) {
      String name = Printable.cut(thread.javaThread().getName(), Printable.LONGEST_NAME);
      track = new Track(thread.id(), name.isEmpty() ? thread.group() : name);
      tracks.set(thread, track);
    }
    return track;
  }

  private long now() {
    return clock.getAsLong() - start;
  }
}
