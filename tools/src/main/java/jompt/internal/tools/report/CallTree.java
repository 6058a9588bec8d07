package jompt.internal.tools.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.history.FrameTable;
import jompt.internal.tools.text.Printable;
import jompt.ompt.Site;

/** Time by call path: the data of a flame graph. Once it is full, new paths are cut short. */
final class CallTree {
  static final int MAX_NODES = 4_000;
  private static final int MAX_NAME = 200;

  /** One frame on one path. Its time includes that of its children. */
  static final class Node {
    final String name;
    Map<String, Node> children = Map.of();
    long nanos;

    private Node(String name) {
      this.name = name;
    }
  }

  final Node root = new Node("all");
  private int nodes;

  /**
   * Adds time to {@code frames}, innermost first, under a heading. Direct recursion is one frame.
   */
  void add(String heading, List<Site> frames, long nanos) {
    List<String> path = new ArrayList<>(List.of(heading));
    for (int i = frames.size() - 1; i >= 0; i--) {
      String name = FrameTable.nameOf(frames.get(i));
      if (!name.equals(path.get(path.size() - 1))) {
        path.add(name);
      }
    }
    add(path, nanos);
  }

  /** Adds time to a path, outermost first. Its heading always finds room. */
  void add(List<String> path, long nanos) {
    Node node = root;
    node.nanos += nanos;
    for (String whole : path) {
      String name = Printable.cut(whole, MAX_NAME);
      Node child = node.children.get(name);
      if (child == null) {
        if (nodes >= MAX_NODES && node != root) {
          return;
        }
        nodes++;
        child = new Node(name);
        if (node.children.isEmpty()) {
          node.children = new HashMap<>(2);
        }
        node.children.put(name, child);
      }
      child.nanos += nanos;
      node = child;
    }
  }
}
