package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jompt.internal.tools.diagnosis.hangs.Graph.Edge;
import jompt.internal.tools.diagnosis.hangs.Graph.Node;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;

/** How much a wait-for graph may assume. Each level admits all the edges of the one before. */
enum Evidence {
  /** Untimed waits for what only its owner can give. A knot of these is a proof. */
  CERTAIN,
  /** Also timed waits, inferred needs, futures and pools. */
  LIKELY,
  /**
   * For a JVM in which no thread can run. A signal that never comes is then taken to be owed by
   * whoever the waiter itself holds up.
   */
  STANDSTILL;

  Graph graphOf(Scene scene) {
    Graph graph = new Graph();
    for (ThreadView thread : scene.threads()) {
      if (hasLeft(scene, thread)) {
        graph.add(new Edge(Node.thread(thread.id()), Role.OWNER, true, List.of()));
      } else if (this != CERTAIN || !thread.waiting().isTimed()) {
        addNeeds(scene, thread, graph);
      }
    }
    if (this != CERTAIN) {
      scene.pools().forEach(pool -> addPool(scene, pool, graph));
    }
    if (this == STANDSTILL) {
      addOwedSignals(scene, graph);
    }
    return graph;
  }

  /** A thread that has ended will release no lock. An idle worker might, in a later task. */
  private boolean hasLeft(Scene scene, ThreadView thread) {
    return scene.staysIn(thread, WaitKind.ENDED) || (this != CERTAIN && scene.isIdleWorker(thread));
  }

  private void addNeeds(Scene scene, ThreadView thread, Graph graph) {
    for (Need need : scene.needsOf(thread)) {
      boolean isHold = need.role() == Role.OWNER || need.role() == Role.READER;
      // Joining oneself is a common way to keep a server alive.
      boolean joinsItself = need.role() == Role.JOINED && need.threads().contains(thread.id());
      boolean isAdmitted =
          this == CERTAIN
              ? need.isCertain() && need.role().isOwnership()
              : need.role() != Role.TAKER;
      if (isAdmitted && !joinsItself && (isHold || noneHasLeft(scene, need.threads()))) {
        List<Node> targets = new ArrayList<>(need.threads().stream().map(Node::thread).toList());
        need.pools().forEach(id -> targets.add(Node.pool(id)));
        graph.add(new Edge(Node.thread(thread.id()), need.role(), need.isCertain(), targets));
      }
    }
  }

  private boolean noneHasLeft(Scene scene, List<Long> threadIds) {
    return scene.threads(threadIds).stream().noneMatch(thread -> hasLeft(scene, thread));
  }

  private void addPool(Scene scene, PoolView pool, Graph graph) {
    if (!scene.isFull(pool)
        || pool.workers().isEmpty()
        || !noneHasLeft(scene, pool.workers())
        || scene.isEventLoop(pool)) {
      return;
    }
    Node node = Node.pool(pool.load().id());
    graph.add(
        new Edge(node, Role.WORKER, true, pool.workers().stream().map(Node::thread).toList()));
    if (scene.hasBacklog(pool)) {
      // The parties that a worker misses at a barrier may well be in its own pool's queue.
      for (ThreadView worker : scene.threads(pool.workers())) {
        if (scene.isStill(worker) && worker.waiting().kind() == WaitKind.BARRIER) {
          graph.add(new Edge(Node.thread(worker.id()), Role.SIGNALLER, false, List.of(node)));
        }
      }
    }
  }

  private static void addOwedSignals(Scene scene, Graph graph) {
    Set<Node> waiters = Set.copyOf(graph.waiters());
    List<Edge> owed = new ArrayList<>();
    for (ThreadView thread : scene.threads()) {
      Node node = Node.thread(thread.id());
      if (!waiters.contains(node)) {
        List<Node> heldUp =
            graph.behind(List.of(node), waiters).stream()
                .filter(other -> hasWorkToDo(scene, other))
                .toList();
        if (!heldUp.isEmpty()) {
          owed.add(new Edge(node, Role.SIGNALLER, false, heldUp));
        }
      }
    }
    owed.forEach(graph::add);
  }

  /** One that only awaits a result, as {@code main} often does, is unlikely to owe a signal. */
  private static boolean hasWorkToDo(Scene scene, Node node) {
    if (node.isPool()) {
      PoolView pool = scene.pool(node.id());
      return pool != null && scene.hasBacklog(pool);
    }
    ThreadView thread = scene.thread(node.id());
    return thread != null && Scene.AT_A_LOCK.contains(thread.waiting().kind());
  }
}
