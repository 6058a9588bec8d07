package jompt.benchmarks;

import benchmarks.loads.ActorRing;
import benchmarks.loads.GraphVisit;
import benchmarks.loads.Operations;
import benchmarks.loads.Requests;
import benchmarks.loads.Transfers;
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
    cases.put("op-lock", operation(Operations.LockPair.class, Method.DUET));
    cases.put("op-semaphore", operation(Operations.Permit.class, Method.DUET));
    cases.put("op-executor", operation(Operations.ExecutorTask.class, Method.DUET));
    cases.put("op-future", operation(Operations.Stage.class, Method.DUET));
    cases.put(
        "op-fork-join",
        operation(Operations.ForkAndJoin.class, 1 << Operations.ForkAndJoin.DEPTH, Method.DUET));
    cases.put("op-stream", operation(Operations.TinyStream.class, Method.DUET));
    cases.put("op-queue", operation(Operations.QueueItem.class, Method.DUET));
    cases.put("op-barrier", operation(Operations.BarrierPhase.class, Method.DUET));
    if (jdk.version() >= 21) {
      cases.put("op-virtual-thread", operation(Operations.VirtualThread.class, Method.DUET));
    }
    // On one core, nothing spins to any purpose and a lock is hardly ever contended.
    cases.put("op-phaser", operation(Operations.PhaserPhase.class, Method.TURNS));
    cases.put("op-contended-lock", operation(Operations.ContendedLock.class, Method.TURNS));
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

  private Experiment operation(Class<? extends Load> load, Method usual) {
    return operation(load, Operations.PER_STEP, usual);
  }

  private Experiment operation(Class<? extends Load> load, int perStep, Method usual) {
    return new Throughput(load, perStep, method.orElse(usual), window.dividedBy(5), false);
  }
}
