package benchmarks.loads;

import benchmarks.programs.Load;
import it.unimi.dsi.webgraph.ArrayListMutableGraph;
import it.unimi.dsi.webgraph.algo.ParallelBreadthFirstVisit;

/** WebGraph's breadth-first visit of a layered graph, with a CyclicBarrier after each level. */
public final class GraphVisit implements Load {
  private static final int WIDTH = 1000;
  private static final int LEVELS = 40;
  private final ParallelBreadthFirstVisit visit;

  public GraphVisit() {
    int nodes = WIDTH * LEVELS;
    ArrayListMutableGraph graph = new ArrayListMutableGraph(nodes + 1);
    for (int node = 0; node < nodes; node++) {
      graph.addArc(node < WIDTH ? nodes : node - WIDTH, node);
      if (node >= WIDTH && node % WIDTH > 0) {
        graph.addArc(node - WIDTH - 1, node);
      }
    }
    visit = new ParallelBreadthFirstVisit(graph.immutableView(), 2, false, null);
  }

  @Override
  public void step() {
    visit.clear();
    Load.check(visit.visit(WIDTH * LEVELS) == WIDTH * LEVELS + 1);
  }
}
