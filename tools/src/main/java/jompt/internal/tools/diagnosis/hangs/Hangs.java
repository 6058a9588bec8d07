package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.hangs.Graph.Node;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.Frames;
import jompt.ompt.waits.BarrierView;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;

/**
 * Finds the hangs in two snapshots of one JVM.
 *
 * <p>It starts with what is certain and goes on with more and more inference. What one step has
 * explained is left out of the next, so a guess never blurs a proof, and those who merely wait
 * behind a hang do not become findings of their own.
 */
public final class Hangs {
  private static final int MAX_WAITS_LISTED = 20;

  private final Scene scene;
  private final Graph likely;
  private final Verdict beyondCertainty;
  private final List<Diagnosis> found = new ArrayList<>();
  private final Set<Node> explained = new HashSet<>();
  private final Set<Node> inKnots = new HashSet<>();
  private final Set<Node> behindKnots = new HashSet<>();

  private Hangs(Scene scene) {
    this.scene = scene;
    this.likely = Evidence.LIKELY.graphOf(scene);
    this.beyondCertainty = scene.isStandstill() ? Verdict.NO_THREAD_CAN_RUN : Verdict.SUSPECTED;
  }

  /** Returns what stood still from one snapshot to the other, the best-founded first. */
  public static List<Diagnosis> between(WaitSnapshot before, WaitSnapshot now) {
    Hangs hangs = new Hangs(new Scene(before, now));
    hangs.findAll();
    return hangs.found;
  }

  private void findAll() {
    findKnots(Evidence.CERTAIN.graphOf(scene), Verdict.CLOSED_CHAIN);
    findKnots(likely, beyondCertainty);
    find(ExhaustedResources::among);
    find(OrphanedWaits::withClues);
    if (scene.canNoThreadRun()) {
      findKnots(Evidence.STANDSTILL.graphOf(scene), beyondCertainty);
    }
    scene.barriers().forEach(this::findMissingParties);
    Set<Node> beforeHolders = Set.copyOf(explained);
    find(StuckHolders::among);
    // A thread that holds a lock may be a fault of its own too.
    find(BusyThreads::spinning, thread -> !beforeHolders.contains(thread));
    find(BusyThreads::onEventLoops, thread -> !inKnots.contains(thread));
    find(BlockedExit::among);
    for (PoolView pool : scene.pools()) {
      found.addAll(
          PoolLimits.check(scene, pool, behindKnots.contains(Node.pool(pool.load().id()))));
    }
    find(BusyThreads::pinned, thread -> true);
    find(OrphanedWaits::inStandstill);
  }

  /** Looks for one kind of hang among the threads that are still to be explained. */
  private interface Check {
    List<Diagnosis> run(Scene scene, List<ThreadView> candidates);
  }

  private void find(Check check) {
    find(check, thread -> !explained.contains(thread));
  }

  private void find(Check check, Predicate<Node> isCandidate) {
    check
        .run(
            scene,
            scene.threads().stream()
                .filter(thread -> isCandidate.test(Node.thread(thread.id())))
                .toList())
        .forEach(this::add);
  }

  private void add(Diagnosis diagnosis) {
    List<Node> nodes = diagnosis.threadIds().stream().map(Node::thread).toList();
    found.add(diagnosis);
    explained.addAll(nodes);
    explained.addAll(likely.behind(nodes, likely.waiters()));
  }

  private void findKnots(Graph graph, Verdict verdict) {
    Set<Node> stuck =
        graph.stuckAmong(
            graph.waiters().stream().filter(node -> !explained.contains(node)).toList());
    Set<Node> told = new HashSet<>();
    for (Set<Node> members : graph.knotsAmong(stuck)) {
      List<Diagnosis> diagnoses = new Knot(scene, graph, members, stuck).diagnose(verdict);
      if (!diagnoses.isEmpty()) {
        found.addAll(diagnoses);
        told.addAll(members);
      }
    }
    inKnots.addAll(told);
    behindKnots.addAll(told);
    behindKnots.addAll(graph.behind(told, stuck));
    // A proof follows no future, but whoever awaits a stuck thread's result is explained by it.
    behindKnots.addAll(
        likely.behind(told, likely.stuckAmong(likely.waiters())).stream()
            .filter(Node::isPool)
            .toList());
    explained.addAll(behindKnots);
  }

  private void findMissingParties(BarrierView barrier) {
    List<ThreadView> waiters =
        scene.threads(barrier.waiters()).stream().filter(scene::isStill).toList();
    boolean isTold = waiters.stream().anyMatch(each -> inKnots.contains(Node.thread(each.id())));
    if (!waiters.isEmpty() && !isTold && barrier.arrived() != barrier.parties()) {
      add(MissingParties.diagnose(scene, barrier, waiters, beyondCertainty));
    }
  }

  static Draft addBystanders(Draft draft, List<ThreadView> bystanders) {
    return bystanders.isEmpty()
        ? draft
        : draft
            .explaining(bystanders)
            .say(Sentences.subject(bystanders, "is", "are") + " held up too.");
  }

  /**
   * Says, in marked sentences, which waits have lasted throughout and are in none of the findings.
   */
  public static List<String> waitsBeside(
      List<Diagnosis> findings, WaitSnapshot before, WaitSnapshot now) {
    Scene scene = new Scene(before, now);
    Set<Long> told = new HashSet<>();
    findings.forEach(finding -> told.addAll(finding.threadIds()));
    List<ThreadView> waiters =
        scene.threads().stream()
            .filter(thread -> scene.isBlocked(thread) && !told.contains(thread.id()))
            // One that has been seen awake since the first look is only asleep again.
            .filter(
                thread -> thread.waiting().kind() != WaitKind.SLEEP || thread.waiting().nanos() > 0)
            .sorted(
                Comparator.comparing(Hangs::isOutsideApplication)
                    .thenComparing(thread -> thread.waiting().kind()))
            .toList();
    List<String> sentences =
        Sentences.about(
            waiters,
            thread -> endingOf(scene, thread),
            group -> " (for at least " + Figures.duration(Scene.longestWait(group)) + ")",
            MAX_WAITS_LISTED);
    List<ThreadView> survivors =
        BlockedExit.survivorsOfMain(scene).stream()
            .filter(thread -> !told.contains(thread.id()))
            .toList();
    if (!survivors.isEmpty()) {
      sentences.add(
          Sentences.subject(survivors, "keeps", "keep")
              + " the JVM alive, now that main has ended.");
    }
    if (!waiters.isEmpty() && findings.isEmpty() && scene.canNoThreadRun()) {
      sentences.add("No thread of the application can run: only a signal from outside ends these.");
    }
    return sentences;
  }

  private static boolean isOutsideApplication(ThreadView thread) {
    return thread.frames().isEmpty()
        || Frames.ownerOf(thread.frames().get(0).className()) != Frames.Owner.APPLICATION;
  }

  private static String endingOf(Scene scene, ThreadView thread) {
    String culprit = Sentences.culpritOf(scene, thread);
    boolean needsNobody =
        Set.of(WaitKind.SLEEP, WaitKind.IO, WaitKind.PROCESS, WaitKind.CARRIER)
            .contains(thread.waiting().kind());
    return culprit.isEmpty() && !needsNobody ? "; who should end that is not known" : culprit;
  }
}
