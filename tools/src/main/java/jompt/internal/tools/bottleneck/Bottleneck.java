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
   * @param share of their time; for queued tasks, their waiting over the time of the pool's workers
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
      case UNDEFINED -> "holds it";
      case WAIT_IO ->
          "waits for "
              + (address.isEmpty() ? "I/O" : ApplicationData.mark(address, "a remote address"));
      default -> "waits for something that jompt cannot follow";
    };
  }

  /** Returns the whole of it as a sentence, with its data marked. */
  public String sentence(boolean withShare) {
    ChainLink first = chain.get(0);
    String share = withShare ? Figures.percent(first.share) + " of their time " : "";
    StringBuilder text =
        new StringBuilder(
            first.kind == WaitKind.NONE
                ? "Tasks wait in the queue of \"%s\"".formatted(first.who)
                : "Threads of \"%s\" wait %sfor %s".formatted(first.who, share, first.what));
    for (int i = 1; i < chain.size(); i++) {
      text.append(
          "; %s waits for %s"
              .formatted(subjectAfter(chain.get(i - 1), chain.get(i).who), chain.get(i).what));
    }
    text.append(
        "; %s %s in %s"
            .formatted(subjectAfter(chain.get(chain.size() - 1), who.name()), doing(), site()));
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
    String subject =
        switch (link.kind) {
          case LOCK, READ_LOCK, WRITE_LOCK, MONITOR -> "its holder";
          case SEMAPHORE, RESOURCE -> "whoever has one";
          case QUEUE_FULL -> "its consumer";
          case BARRIER -> "the late party";
          case NONE, CARRIER -> "the thread ahead of them";
          case FUTURE, GROUP -> "the thread that it needs";
          default -> "the thread that would end that wait";
        };
    return who.equals(link.who) || who.equals(Identity.OTHER.name())
        ? subject
        : subject + " (\"" + who + "\")";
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
