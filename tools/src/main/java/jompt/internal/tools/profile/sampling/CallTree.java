package jompt.internal.tools.profile.sampling;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.ompt.Site;

/** Time by call path: the data of a flame graph. Once it is full, new paths are cut short. */
public final class CallTree {
  static final int MAX_NODES = 5_000;
  static final int MAX_DEPTH = 96;
  private static final int MAX_NAME = 200;

  /** One frame on one path. Its time includes that of its children. */
  public static final class Node {
    private final String name;
    private Map<String, Node> children = Map.of();
    private long nanos;

    private Node(String name) {
      this.name = name;
    }

    /** Returns the frame, or the heading that the frames below are grouped under. */
    public String name() {
      return name;
    }

    /** Returns the time on this path. */
    public long nanos() {
      return nanos;
    }

    /** Returns what was called from here. */
    public Collection<Node> children() {
      return children.values();
    }

    private Node addChild(String childName) {
      if (children.isEmpty()) {
        children = new HashMap<>(2);
      }
      Node child = new Node(childName);
      children.put(childName, child);
      return child;
    }

    private void copyFrom(Node original, double scale) {
      nanos = Math.round(scale * original.nanos);
      for (Node child : original.children()) {
        addChild(child.name).copyFrom(child, scale);
      }
    }
  }

  private final Node root = new Node("all");
  private int nodes;
  private long dropped;

  /** Returns the node that holds all the time. */
  public Node root() {
    return root;
  }

  /** Returns how many frames found no room. */
  public long dropped() {
    return dropped;
  }

  /**
   * Adds time to {@code frames}, innermost first, under a heading. Direct recursion is one frame.
   */
  public void add(String heading, List<Site> frames, long nanos) {
    List<String> path = new ArrayList<>(List.of(heading));
    for (int i = frames.size() - 1; i >= 0; i--) {
      Site frame = frames.get(i);
      String method = frame.methodName().isEmpty() ? "" : "." + frame.methodName();
      String name = frame.className() + method;
      if (!name.equals(path.get(path.size() - 1))) {
        path.add(name);
      }
    }
    add(path, nanos);
  }

  /** Adds time to a path, outermost first. Of a very deep one, the middle is left out. */
  public void add(List<String> path, long nanos) {
    Node node = root;
    node.nanos += nanos;
    List<String> kept = shortened(path);
    for (int depth = 0; depth < kept.size(); depth++) {
      String name = kept.get(depth);
      name = name.length() > MAX_NAME ? name.substring(0, MAX_NAME) + "..." : name;
      Node child = node.children.get(name);
      if (child == null) {
        if (nodes == MAX_NODES) {
          dropped += kept.size() - depth;
          return;
        }
        nodes++;
        child = node.addChild(name);
      }
      child.nanos += nanos;
      node = child;
    }
  }

  /** Returns a copy in which each heading has the given time, if one is given. */
  CallTree scaledTo(Map<String, Long> nanosByHeading) {
    CallTree copy = new CallTree();
    for (Node heading : root.children()) {
      long nanos = nanosByHeading.getOrDefault(heading.name, heading.nanos);
      copy.root
          .addChild(heading.name)
          .copyFrom(heading, (double) nanos / Math.max(1, heading.nanos));
      copy.root.nanos += nanos;
    }
    copy.nodes = nodes;
    return copy;
  }

  private static List<String> shortened(List<String> path) {
    if (path.size() <= MAX_DEPTH) {
      return path;
    }
    List<String> ends = new ArrayList<>(path.subList(0, MAX_DEPTH / 2));
    ends.add("(frames left out)");
    ends.addAll(path.subList(path.size() - MAX_DEPTH / 2 + 1, path.size()));
    return ends;
  }
}
