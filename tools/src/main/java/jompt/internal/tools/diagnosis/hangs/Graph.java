package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.ompt.waits.Need.Role;

/**
 * The wait-for graph. A node can go on only when all of its edges are met, and an edge may be met
 * by any one of its targets. So a node is stuck if it has an edge whose targets are all stuck, and
 * an edge without targets is never met.
 */
final class Graph {
  /** A thread or a pool. */
  record Node(boolean isPool, long id) {
    static Node thread(long id) {
      return new Node(false, id);
    }

    static Node pool(long id) {
      return new Node(true, id);
    }
  }

  /** One need of {@code source}. */
  record Edge(Node source, Role role, boolean isCertain, List<Node> targets) {}

  private final Map<Node, List<Edge>> outgoing = new LinkedHashMap<>();
  private final Map<Node, List<Edge>> incoming = new HashMap<>();

  void add(Edge edge) {
    outgoing.computeIfAbsent(edge.source, unused -> new ArrayList<>()).add(edge);
    for (Node target : edge.targets) {
      incoming.computeIfAbsent(target, unused -> new ArrayList<>()).add(edge);
    }
  }

  Set<Node> waiters() {
    return outgoing.keySet();
  }

  /** Returns a node's edges that only members of a set can meet. */
  List<Edge> edgesWithin(Node node, Set<Node> members) {
    return outgoing.getOrDefault(node, List.of()).stream()
        .filter(edge -> members.containsAll(edge.targets))
        .toList();
  }

  /** Returns those of the candidates that stay stuck even if every other node goes on. */
  Set<Node> stuckAmong(Collection<Node> candidates) {
    Set<Node> stuck = new LinkedHashSet<>(candidates);
    Deque<Node> doubtful = new ArrayDeque<>(candidates);
    while (!doubtful.isEmpty()) {
      Node node = doubtful.pop();
      if (stuck.contains(node) && edgesWithin(node, stuck).isEmpty()) {
        stuck.remove(node);
        incoming.getOrDefault(node, List.of()).forEach(edge -> doubtful.add(edge.source));
      }
    }
    return stuck;
  }

  /** Returns the groups of nodes that wait for each other, and would be stuck without the rest. */
  List<Set<Node>> knotsAmong(Collection<Node> candidates) {
    List<Set<Node>> knots = new ArrayList<>();
    for (Set<Node> circle : stronglyConnected(stuckAmong(candidates))) {
      Set<Node> core = stuckAmong(circle);
      if (core.size() == circle.size()) {
        knots.add(circle);
      } else if (!core.isEmpty()) {
        knots.addAll(knotsAmong(core));
      }
    }
    return knots;
  }

  /** Returns the nodes that wait for one of {@code targets}, directly or through others. */
  Set<Node> behind(Collection<Node> targets, Set<Node> among) {
    Set<Node> found = new LinkedHashSet<>(targets);
    Deque<Node> open = new ArrayDeque<>(targets);
    while (!open.isEmpty()) {
      for (Edge edge : incoming.getOrDefault(open.pop(), List.of())) {
        if (among.contains(edge.source) && found.add(edge.source)) {
          open.add(edge.source);
        }
      }
    }
    found.removeAll(new HashSet<>(targets));
    return found;
  }

  /** Kosaraju's algorithm, without recursion: a chain may be as long as there are threads. */
  private List<Set<Node>> stronglyConnected(Set<Node> nodes) {
    List<Set<Node>> components = new ArrayList<>();
    Set<Node> unassigned = new HashSet<>(nodes);
    for (Node root : lastFinishedFirst(nodes)) {
      if (unassigned.contains(root)) {
        Set<Node> component = behind(List.of(root), unassigned);
        component.add(root);
        component.forEach(unassigned::remove);
        components.add(component);
      }
    }
    return components;
  }

  private Deque<Node> lastFinishedFirst(Set<Node> nodes) {
    record Visit(Node node, Iterator<Node> next) {}
    Deque<Node> order = new ArrayDeque<>();
    Set<Node> unseen = new HashSet<>(nodes);
    Deque<Visit> path = new ArrayDeque<>();
    for (Node root : nodes) {
      if (unseen.remove(root)) {
        path.push(new Visit(root, successorsOf(root)));
      }
      while (!path.isEmpty()) {
        Visit visit = path.element();
        if (!visit.next.hasNext()) {
          order.push(path.pop().node);
        } else {
          Node next = visit.next.next();
          if (unseen.remove(next)) {
            path.push(new Visit(next, successorsOf(next)));
          }
        }
      }
    }
    return order;
  }

  private Iterator<Node> successorsOf(Node node) {
    return outgoing.getOrDefault(node, List.of()).stream()
        .flatMap(edge -> edge.targets.stream())
        .iterator();
  }
}
