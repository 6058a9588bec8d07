package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.diagnosis.hangs.Graph.Node;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.Site;
import jompt.ompt.waits.BarrierView;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;

/**
 * Finds the hangs in two snapshots of one JVM.
 *
 * <p>It looks for knots in the wait-for graph, first with certain evidence only and then with more
 * and more inference. What one round has explained is left out of the next, so a guess never blurs
 * a proof, and those who merely wait behind a hang do not become findings of their own.
 */
public final class Hangs {
  private final Scene scene;
  private final Verdict beyondCertainty;
  private final List<Diagnosis> found = new ArrayList<>();
  private final Set<Node> explained = new HashSet<>();
  private final Set<Node> inKnots = new HashSet<>();

  private Hangs(Scene scene) {
    this.scene = scene;
    this.beyondCertainty = scene.isStandstill() ? Verdict.NO_THREAD_CAN_RUN : Verdict.SUSPECTED;
  }

  /** Returns what stood still from one snapshot to the other, the best-founded first. */
  public static List<Diagnosis> between(WaitSnapshot before, WaitSnapshot now) {
    Hangs hangs = new Hangs(new Scene(before, now));
    hangs.findKnots(Evidence.CERTAIN, Verdict.CLOSED_CHAIN);
    hangs.findKnots(Evidence.LIKELY, hangs.beyondCertainty);
    if (hangs.beyondCertainty.isProof()) {
      hangs.findKnots(Evidence.STANDSTILL, hangs.beyondCertainty);
    }
    now.barriers().forEach(hangs::findMissingParties);
    now.pools().forEach(hangs::findBlockedWorkers);
    hangs.findPinnedThreads();
    return hangs.found;
  }

  /** Says what the application's code has waited for throughout, hang or not. */
  public static List<String> waitsBetween(WaitSnapshot before, WaitSnapshot now) {
    Scene scene = new Scene(before, now);
    List<ThreadView> waiters =
        scene.threads().stream()
            .filter(thread -> scene.isStill(thread) && !thread.frames().isEmpty())
            .filter(thread -> thread.waiting().kind() != WaitKind.IDLE)
            .sorted((one, other) -> one.waiting().kind().compareTo(other.waiting().kind()))
            .toList();
    List<String> sentences = Sentences.about(waiters, thread -> culpritOf(scene, thread));
    if (!waiters.isEmpty() && scene.isStandstill()) {
      sentences.add(
          "No thread of the application can run: only something from outside ends these.");
    }
    return sentences;
  }

  private static String culpritOf(Scene scene, ThreadView waiter) {
    return scene.needsOf(waiter).stream()
        .filter(need -> need.isCertain() && need.threads().size() == 1)
        .flatMap(need -> scene.threads(need.threads()).stream())
        .findFirst()
        .map(
            culprit ->
                ", because of "
                    + Words.name(culprit.name())
                    + (culprit.frames().isEmpty() ? "" : " at " + culprit.frames().get(0)))
        .orElse("");
  }

  private void findKnots(Evidence evidence, Verdict verdict) {
    Graph graph = evidence.graphOf(scene);
    List<Node> candidates =
        graph.waiters().stream().filter(node -> !explained.contains(node)).toList();
    Set<Node> stuck = graph.stuckAmong(candidates);
    Set<Node> told = new HashSet<>();
    for (Set<Node> members : graph.knotsAmong(stuck)) {
      List<Diagnosis> diagnoses = new Knot(scene, graph, members, stuck).diagnose(verdict);
      if (!diagnoses.isEmpty()) {
        found.addAll(diagnoses);
        told.addAll(members);
      }
    }
    inKnots.addAll(told);
    explained.addAll(told);
    explained.addAll(graph.behind(told, stuck));
  }

  private void findMissingParties(BarrierView barrier) {
    List<ThreadView> waiters =
        scene.threads(barrier.waiters()).stream().filter(scene::isStill).toList();
    boolean isTold = waiters.stream().anyMatch(each -> inKnots.contains(Node.thread(each.id())));
    if (!waiters.isEmpty() && !isTold && barrier.arrived() != barrier.parties()) {
      found.add(MissingParties.diagnose(scene, barrier, waiters, beyondCertainty));
    }
  }

  private void findBlockedWorkers(PoolView pool) {
    List<ThreadView> workers = scene.threads(pool.workers());
    if (explained.contains(Node.pool(pool.load().id()))
        || !scene.hasBacklog(pool)
        || workers.isEmpty()
        || workers.size() < pool.workers().size()
        || !workers.stream().allMatch(this::isBlocked)) {
      return;
    }
    long queued = pool.load().queued();
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "Every thread of %s is blocked, while %s %s in its queue."
            .formatted(
                Words.pool(pool.load().name()),
                Figures.count(queued, "task"),
                Words.verb(queued, "waits", "wait")));
    sentences.addAll(Sentences.about(workers, worker -> culpritOf(scene, worker)));
    List<String> sites = Sentences.sitesOf(workers);
    sites.addAll(Words.siteOfPool(pool.load().name()));
    long id = pool.load().id();
    String message = String.join(" ", sentences);
    found.add(
        Diagnosis.of(Kind.BLOCKED_WORKERS, id, false, message, Sentences.namesOf(workers), sites)
            .restingOn(List.of(), List.of(id)));
  }

  /** A worker that polls, with a sleep in between, is as blocked as one that never wakes. */
  private boolean isBlocked(ThreadView worker) {
    WaitKind kind = worker.waiting().kind();
    return kind != WaitKind.NONE && kind != WaitKind.IDLE && scene.staysIn(worker, kind);
  }

  private void findPinnedThreads() {
    Map<Site, List<ThreadView>> bySite = new LinkedHashMap<>();
    for (ThreadView thread : scene.threads()) {
      if (thread.isPinned() && isBlocked(thread)) {
        Site site = thread.frames().isEmpty() ? Site.UNKNOWN : thread.frames().get(0);
        bySite.computeIfAbsent(site, unused -> new ArrayList<>()).add(thread);
      }
    }
    bySite.forEach(
        (site, threads) -> {
          String message =
              String.join(" ", Sentences.about(threads, thread -> ""))
                  + " A virtual thread that waits there keeps its carrier thread from all others.";
          found.add(
              Diagnosis.of(
                      Kind.PINNED_VIRTUAL_THREAD,
                      site,
                      false,
                      message,
                      Sentences.namesOf(threads),
                      List.of(site.toString()))
                  .restingOn(Sentences.idsOf(threads), List.of()));
        });
  }
}
