package jompt.internal.tools.diagnosis.hangs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import jompt.internal.tools.diagnosis.hangs.Graph.Edge;
import jompt.internal.tools.diagnosis.hangs.Graph.Node;
import jompt.ompt.waits.Need.Role;
import org.junit.jupiter.api.Test;

class GraphTest {
  private static final int NODES = 7;

  @Test
  void agreesWithLettingEveryNodeRunThatCan() {
    int graphsWithKnots = 0;
    for (int seed = 0; seed < 3_000; seed++) {
      List<Edge> edges = randomEdges(new Random(seed));
      Graph graph = new Graph();
      edges.forEach(graph::add);

      Set<Node> stuck = graph.stuckAmong(graph.waiters());
      assertThat(stuck).as("seed %s", seed).isEqualTo(simulate(edges));
      List<Set<Node>> knots = graph.knotsAmong(stuck);
      Set<Node> explained = new HashSet<>();
      for (Set<Node> knot : knots) {
        List<Edge> own = edges.stream().filter(edge -> knot.contains(edge.source())).toList();
        assertThat(simulate(own)).as("seed %s", seed).isEqualTo(knot);
        explained.addAll(knot);
      }
      explained.addAll(graph.behind(explained, stuck));
      assertThat(explained).as("seed %s", seed).isEqualTo(stuck);
      graphsWithKnots += knots.isEmpty() ? 0 : 1;
    }
    assertThat(graphsWithKnots).isBetween(300, 2_700);
  }

  @Test
  void followsACircleOfManyThreadsWithoutRecursion() {
    int length = 50_000;
    Graph graph = new Graph();
    LongStream.range(0, length)
        .forEach(id -> graph.add(edge(id, List.of(Node.thread((id + 1) % length)))));

    assertThat(graph.knotsAmong(graph.waiters()))
        .singleElement()
        .extracting(Set::size)
        .isEqualTo(length);
  }

  private static List<Edge> randomEdges(Random random) {
    List<Edge> edges = new ArrayList<>();
    for (int i = random.nextInt(2, 9); i > 0; i--) {
      List<Node> targets =
          random.longs(random.nextInt(1, 3), 0, NODES).mapToObj(Node::thread).toList();
      edges.add(edge(random.nextInt(NODES), targets));
    }
    return edges;
  }

  private static Edge edge(long source, List<Node> targets) {
    return new Edge(Node.thread(source), Role.OWNER, true, targets);
  }

  /** Returns the nodes that never get to run. */
  private static Set<Node> simulate(List<Edge> edges) {
    Set<Node> ran = new HashSet<>();
    List<Node> all = LongStream.range(0, NODES).mapToObj(Node::thread).toList();
    for (int round = 0; round < NODES; round++) {
      for (Node node : all) {
        if (edges.stream()
            .filter(edge -> edge.source().equals(node))
            .allMatch(edge -> edge.targets().stream().anyMatch(ran::contains))) {
          ran.add(node);
        }
      }
    }
    return Set.copyOf(all.stream().filter(node -> !ran.contains(node)).toList());
  }
}
