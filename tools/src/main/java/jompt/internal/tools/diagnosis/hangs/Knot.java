package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.diagnosis.hangs.Graph.Edge;
import jompt.internal.tools.diagnosis.hangs.Graph.Node;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.waits.BarrierView;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.ThreadView.Trait;
import jompt.ompt.waits.WaitKind;

/** Threads and pools that wait for each other: names the kind of hang and tells its chain. */
final class Knot {
  private final Scene scene;
  private final Graph graph;
  private final Set<Node> members;
  private final Set<Node> stuck;
  private final List<Edge> edges = new ArrayList<>();

  /** Takes the knot's {@code members}, and every node that is {@code stuck} for any reason. */
  Knot(Scene scene, Graph graph, Set<Node> members, Set<Node> stuck) {
    this.scene = scene;
    this.graph = graph;
    this.members = members;
    this.stuck = stuck;
    members.forEach(node -> edges.addAll(graph.edgesWithin(node, members)));
  }

  /** Returns nothing for a knot that another check tells better, or that rests on too little. */
  List<Diagnosis> diagnose(Verdict verdict) {
    if (edges.stream().anyMatch(edge -> edge.targets().isEmpty())) {
      return abandonedLocks(verdict);
    }
    return kind(verdict).map(kind -> circle(kind, verdict)).stream().toList();
  }

  private Optional<Kind> kind(Verdict verdict) {
    Set<Role> roles = EnumSet.noneOf(Role.class);
    edges.forEach(edge -> roles.add(edge.role()));
    List<ThreadView> threads = threadsOf(members);
    if (threads.stream().anyMatch(thread -> thread.is(Trait.EXITING))) {
      return Optional.of(Kind.EXIT_BLOCKED);
    }
    if (edges.stream().anyMatch(Knot::isUpgrade)) {
      return Optional.of(Kind.LOCK_UPGRADE);
    }
    if (roles.contains(Role.OWNER) || roles.contains(Role.READER) || roles.contains(Role.AHEAD)) {
      return Optional.of(Kind.LOCK_DEADLOCK);
    }
    if (roles.contains(Role.INITIALIZER)) {
      return Optional.of(Kind.CLASS_INIT_DEADLOCK);
    }
    if (roles.contains(Role.WORKER)) {
      return Optional.of(
          poolsOf(members).stream().anyMatch(PoolLimits::cannotCompensate)
              ? Kind.POOL_AT_LIMIT
              : Kind.POOL_STARVATION);
    }
    boolean isFirm =
        edges.stream().allMatch(Edge::isCertain)
            && threads.stream().noneMatch(thread -> thread.waiting().isTimed());
    boolean isTold = (isFirm || verdict.isProof()) && !roles.contains(Role.SIGNALLER);
    return isTold ? Optional.of(Kind.JOIN_DEADLOCK) : Optional.empty();
  }

  private static boolean isUpgrade(Edge edge) {
    return edge.role() == Role.READER && edge.targets().equals(List.of(edge.source()));
  }

  private Diagnosis circle(Kind kind, Verdict verdict) {
    List<Node> chain = inChainOrder();
    List<ThreadView> threads = threadsOf(chain);
    Draft draft = new Draft(kind, Sentences.idsOf(threads)).about(threads);
    if (kind == Kind.EXIT_BLOCKED) {
      draft
          .say(
              "The JVM is shutting down, and waits for a hook that waits for the thread which began the shutdown.")
          .advise(
              "System.exit never returns, so a shutdown hook must not wait for the thread that calls it, need a lock that it holds, or call exit itself. Call exit from a thread of its own, and give the hook's waits time limits.");
    } else if (kind == Kind.POOL_AT_LIMIT) {
      draft.advise(
          "Chain the steps with thenCompose instead of joining inside the pool. A higher maximum only moves the limit.");
    } else if (kind == Kind.POOL_STARVATION && threads.stream().anyMatch(ThreadView::isPinned)) {
      draft.advise(Kind.PINNED_VIRTUAL_THREAD.advice());
    } else if (kind == Kind.POOL_STARVATION
        && threads.stream().anyMatch(thread -> thread.waiting().kind() == WaitKind.IO)) {
      draft.advise(
          "A server must not call itself from its own request threads. Call the code directly, or make the call without blocking. A larger pool only moves the limit.");
    }
    draft.say(Sentences.about(threads, this::causeOf));
    for (BarrierView barrier : scene.barriers()) {
      if (barrier.waiters().stream().map(Node::thread).anyMatch(members::contains)) {
        draft.say(MissingParties.attendanceOf(barrier));
      }
    }
    for (PoolView pool : poolsOf(chain)) {
      draft
          .say(
              occupationOf(
                  pool,
                  poolsOf(chain).size() == 1
                      && edges.stream().anyMatch(edge -> edge.role() == Role.QUEUE)
                      && threads.stream().noneMatch(thread -> thread.is(Trait.VIRTUAL))))
          .say(PoolLimits.sentenceAbout(pool))
          .at(Words.siteOf(pool.load().identity()));
    }
    draft.say(verdict.sentenceAbout(threads));
    // A guess at who owes a signal may give way to a fact, once that wait has been looked into.
    long nanos =
        edges.stream().anyMatch(edge -> edge.role() == Role.SIGNALLER)
            ? Scene.shortestWait(threads)
            : Scene.longestWait(threads);
    return Hangs.addBystanders(draft, threadsOf(graph.behind(members, stuck)))
        .finish(verdict.isProof(), nanos);
  }

  /** Starts at the oldest thread and follows the edges, so that each sentence leads to the next. */
  private List<Node> inChainOrder() {
    Set<Node> chain = new LinkedHashSet<>();
    Deque<Node> open = new ArrayDeque<>();
    members.stream()
        .sorted(Comparator.comparing(Node::isPool).thenComparing(Node::id))
        .forEach(open::add);
    while (!open.isEmpty()) {
      Node node = open.pop();
      if (chain.add(node)) {
        graph.edgesWithin(node, members).forEach(edge -> edge.targets().forEach(open::push));
      }
    }
    return List.copyOf(chain);
  }

  private String causeOf(ThreadView thread) {
    List<Edge> own = graph.edgesWithin(Node.thread(thread.id()), members);
    Edge edge = own.stream().filter(Knot::isUpgrade).findAny().orElse(own.get(0));
    List<String> names = new ArrayList<>();
    threadsOf(edge.targets()).forEach(target -> names.add(target.name()));
    boolean isInferred = !edge.isCertain() && edge.role() != Role.SIGNALLER;
    String who = (isInferred ? "presumably " : "") + Words.anyOf(names);
    String pool =
        poolsOf(edge.targets()).stream()
            .findAny()
            .map(each -> Words.pool(each.load().identity()))
            .orElse("");
    WaitKind kind = thread.waiting().kind();
    return switch (edge.role()) {
      case OWNER ->
          kind == WaitKind.CONDITION || kind == WaitKind.BARRIER
              ? ", whose lock " + who + " holds"
              : ", which " + who + " holds";
      case READER ->
          isUpgrade(edge)
              ? " while holding its read lock, which keeps every writer out"
              : ", whose read lock " + who + " holds";
      case AHEAD -> ", queued behind " + who;
      case JOINED -> ", " + who;
      case RUNNER ->
          kind == WaitKind.GROUP
              ? ", that of " + Words.anyOf(names) + " among them"
              : ", whose task " + who + " runs";
      case QUEUE ->
          switch (kind) {
            case CARRIER -> "";
            case IO -> ", whose other end is in this JVM and waits its turn in " + pool;
            default ->
                (isInferred
                        ? ", whose task is presumably queued in "
                        : ", whose task is queued in ")
                    + pool;
          };
      case INITIALIZER -> ", which " + who + " is initializing";
      case SIGNALLER, TAKER, WORKER ->
          ", presumably for " + (names.isEmpty() ? "a task that is queued in " + pool : who);
    };
  }

  private static String occupationOf(PoolView pool, boolean isNamedAlready) {
    long queued = pool.load().queued();
    int threads = pool.workers().size();
    return "That takes up %s of %s, so its %s cannot start."
        .formatted(
            threads == 1 ? "the only thread" : "all " + threads + " threads",
            isNamedAlready ? "that pool" : Words.pool(pool.load().identity()),
            queued > 0 ? Figures.count(queued, "queued task") : "queued tasks");
  }

  /**
   * The knot is a single thread that has ended or is idle. Each lock that it holds is a finding.
   */
  private List<Diagnosis> abandonedLocks(Verdict verdict) {
    ThreadView owner = threadsOf(members).get(0);
    List<ThreadView> waiters =
        threadsOf(graph.behind(members, stuck)).stream()
            .filter(waiter -> !graph.edgesWithin(Node.thread(waiter.id()), members).isEmpty())
            .toList();
    return Scene.byObject(waiters.stream()).stream()
        .map(atOneLock -> abandonedLock(owner, atOneLock, verdict))
        .toList();
  }

  private Diagnosis abandonedLock(ThreadView owner, List<ThreadView> waiters, Verdict verdict) {
    String who = owner.name().isEmpty() ? "That thread" : Words.subject(owner.name());
    Draft draft =
        new Draft(Kind.ABANDONED_LOCK, List.of(owner.id(), Scene.objectIdOf(waiters.get(0))))
            .naming(List.of(owner.name()))
            .about(waiters)
            .say(Sentences.about(waiters, this::causeOf))
            .say(
                owner.waiting().kind() == WaitKind.IDLE
                    ? who
                        + " is idle in its pool: the task that took the lock ended without releasing it."
                    : who
                        + (owner.name().isEmpty() ? " seems to have" : " has")
                        + " ended without releasing it.")
            .say(verdict.sentenceAbout(waiters));
    List<Node> nodes = waiters.stream().map(waiter -> Node.thread(waiter.id())).toList();
    return Hangs.addBystanders(draft, threadsOf(graph.behind(nodes, stuck)))
        .finish(verdict.isProof(), Scene.longestWait(waiters));
  }

  private List<ThreadView> threadsOf(Collection<Node> nodes) {
    return scene.threads(nodes.stream().filter(node -> !node.isPool()).map(Node::id).toList());
  }

  private List<PoolView> poolsOf(Collection<Node> nodes) {
    return nodes.stream()
        .filter(Node::isPool)
        .map(node -> scene.pool(node.id()))
        .filter(Objects::nonNull)
        .toList();
  }
}
