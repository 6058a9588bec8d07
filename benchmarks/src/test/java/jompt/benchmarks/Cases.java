package jompt.benchmarks;

import benchmarks.loads.ActorRing;
import benchmarks.loads.GraphVisit;
import benchmarks.loads.LockOperations;
import benchmarks.loads.Requests;
import benchmarks.loads.TaskOperations;
import benchmarks.loads.Transfers;
import benchmarks.loads.WaitOperations;
import benchmarks.loads.WordCount;
import benchmarks.programs.Load;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import jompt.benchmarks.Throughput.Method;
import jompt.it.harness.Jdk;

/**
 * All that can be measured.
 *
 * @param method the one that the user chose, if any
 * @param window how long a pair of workloads is measured, cold and then again warm
 */
record Cases(Jdk jdk, Optional<Method> method, Duration window) {
  static final String WORKLOAD = "workload-";

  Map<String, Experiment> byName() {
    Map<String, Experiment> cases = new LinkedHashMap<>();
    cases.put(WORKLOAD + "h2-hikari", workload(Transfers.class));
    cases.put(WORKLOAD + "jetty", workload(Requests.class));
    cases.put(WORKLOAD + "pekko", workload(ActorRing.class));
    cases.put(WORKLOAD + "webgraph", workload(GraphVisit.class));
    cases.put(WORKLOAD + "word-count", workload(WordCount.class));
    cases.put("op-lock", operation(LockOperations.LockPair.class));
    cases.put("op-new-lock", operation(LockOperations.NewLock.class));
    cases.put("op-read-lock", operation(LockOperations.ReadLock.class));
    cases.put("op-stamped-lock", operation(LockOperations.StampedWrite.class));
    cases.put("op-semaphore", operation(LockOperations.Permit.class));
    cases.put("op-connection", operation(LockOperations.Connection.class));
    cases.put("op-executor", operation(TaskOperations.ExecutorTask.class));
    cases.put("op-scheduled", operation(TaskOperations.ScheduledTask.class));
    cases.put("op-library-task", operation(TaskOperations.LibraryTask.class));
    cases.put("op-submit", operation(TaskOperations.Submission.class));
    cases.put("op-invoke-all", operation(TaskOperations.InvokeAll.class));
    cases.put("op-timeout", operation(TaskOperations.Timeout.class));
    cases.put("op-future", operation(TaskOperations.Stage.class));
    cases.put("op-failure", operation(TaskOperations.Failure.class));
    cases.put(
        "op-fork-join",
        operation(
            TaskOperations.ForkAndJoin.class, 1 << TaskOperations.ForkAndJoin.DEPTH, Method.DUET));
    cases.put("op-stream", operation(TaskOperations.TinyStream.class));
    cases.put("op-new-pool", operation(TaskOperations.ShortLivedPool.class));
    cases.put("op-thread", operation(TaskOperations.PlatformThread.class));
    if (jdk.version() >= 21) {
      cases.put("op-virtual-thread", operation(TaskOperations.VirtualThread.class));
    }
    cases.put("op-queue", operation(WaitOperations.QueueItem.class));
    cases.put("op-latch", operation(WaitOperations.Latch.class));
    cases.put("op-barrier", operation(WaitOperations.BarrierPhase.class));
    cases.put("op-socket", operation(WaitOperations.SocketByte.class));
    cases.put("op-file", operation(WaitOperations.FileByte.class));
    // On one core, nothing spins to any purpose and a lock is hardly ever contended.
    cases.put(
        "op-phaser", operation(WaitOperations.PhaserPhase.class, Load.PER_STEP, Method.TURNS));
    cases.put(
        "op-contended-lock",
        operation(LockOperations.ContendedLock.class, Load.PER_STEP, Method.TURNS));
    cases.put("hello", new StartUp());
    cases.put("idle", new Idleness(20, window));
    cases.put("idle-2000-threads", new Idleness(2000, window));
    cases.put("accuracy", new Accuracy());
    cases.put("service", new ServiceLatency(window));
    return cases;
  }

  private Experiment workload(Class<? extends Load> load) {
    return new Throughput(load, 1, method.orElse(Method.DUET), window, true);
  }

  private Experiment operation(Class<? extends Load> load) {
    return operation(load, Load.PER_STEP, Method.DUET);
  }

  private Experiment operation(Class<? extends Load> load, int perStep, Method usual) {
    return new Throughput(load, perStep, method.orElse(usual), window.dividedBy(5), false);
  }
}
