package jompt.internal.tools.bottleneck;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jompt.internal.tools.findings.Figures;
import jompt.internal.tools.history.FrameTable;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.statistics.Identity;
import jompt.ompt.waits.WaitKind;

/**
 * Code at which much waiting ends.
 *
 * @param frames the application's method, with its line, and then its most frequent callers
 * @param nanos the waiting that ends there
 * @param chain the longest of the usual ways there, from the first waiter on
 * @param who the threads at the end
 * @param state what they mostly do
 * @param address the other end of their socket, or empty. It is the application's data.
 */
public record Bottleneck(
    List<Site> frames,
    long nanos,
    List<ChainLink> chain,
    Identity who,
    ThreadState state,
    String address) {
  private static final int CALLERS_NAMED = 2;

  /**
   * One link of the chain.
   *
   * @param who the name of the threads that wait
   * @param what what they wait for, in words
   * @param site where, if that is known
   * @param share of their time; for queued tasks, of the time in which the pool had a backlog
   */
  public record ChainLink(
      String who, WaitKind kind, String what, Optional<Site> site, double share) {}

  /** Returns the application's method at the end of the chain. */
  public Site site() {
    return frames.get(0);
  }

  /** Returns what the end does, such as "sleeps", with its data marked. */
  public String doing() {
    if (state.isWork()) {
      return "runs";
    }
    return switch (state) {
      case WAIT_SLEEP -> "sleeps";
      case WAIT_PARK -> "is parked";
      case WAIT_IO ->
          "waits for "
              + (address.isEmpty() ? "I/O" : ApplicationData.mark(address, "a remote address"));
      default -> "waits for something that jompt cannot follow";
    };
  }

  /** Returns the whole of it as a sentence, with its data marked. */
  public String sentence(boolean withShare) {
    StringBuilder text = new StringBuilder();
    ChainLink before = null;
    for (ChainLink link : chain) {
      if (link.kind == WaitKind.NONE) {
        text.append("Tasks wait in the queue of ").append(link.who);
      } else if (before == null) {
        text.append("Threads of ")
            .append(link.who)
            .append(" wait ")
            .append(withShare ? Figures.percent(link.share) + " of their time " : "")
            .append("for ")
            .append(link.what);
      } else {
        text.append("; ")
            .append(subjectAfter(before, link.who))
            .append(" waits for ")
            .append(link.what);
      }
      before = link;
    }
    text.append("; ")
        .append(subjectAfter(chain.get(chain.size() - 1), who.name()))
        .append(' ')
        .append(doing())
        .append(" in ")
        .append(site());
    frames.stream()
        .skip(1)
        .limit(CALLERS_NAMED)
        .filter(
            caller ->
                Frames.ownerOf(caller.className()) == Frames.Owner.APPLICATION
                    && !caller.methodName().isEmpty()
                    && !caller.methodName().startsWith("lambda$"))
        .forEach(caller -> text.append(", called from ").append(FrameTable.nameOf(caller)));
    return text.append('.').toString();
  }

  private static String subjectAfter(ChainLink link, String who) {
    return switch (link.kind) {
      case LOCK, READ_LOCK, WRITE_LOCK, MONITOR -> "its holder, in " + who + ",";
      case SEMAPHORE, RESOURCE -> "whoever has one, in " + who + ",";
      case QUEUE_FULL -> "its consumer, in " + who + ",";
      case BARRIER -> "the late party, in " + who + ",";
      case NONE, CARRIER -> "its worker";
      default -> "that, in " + who + ",";
    };
  }

  /** Returns who waits for whom as lines of text, with their data marked. */
  public List<String> picture() {
    List<String> lines = new ArrayList<>();
    String indent = "";
    for (ChainLink link : chain) {
      String lead = lines.isEmpty() ? "" : indent + "`-> ";
      lines.add(
          lead
              + (link.kind == WaitKind.NONE
                  ? "tasks wait in the queue of " + link.who
                  : link.who
                      + " waits "
                      + Figures.percent(link.share)
                      + " for "
                      + link.what
                      + link.site.map(site -> " in " + site).orElse("")));
      indent += lead.isEmpty() ? "" : "    ";
    }
    lines.add(indent + "`-> " + who.name() + " " + doing() + " in " + site());
    return lines;
  }
}
