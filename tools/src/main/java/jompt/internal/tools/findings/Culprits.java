package jompt.internal.tools.findings;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jompt.ompt.Site;
import jompt.ompt.statistics.SiteShare;

/** Names the code behind each part of a lock's waiting, looking through wrappers of the lock. */
public final class Culprits {
  private static final Pattern ALWAYS_WRAPS =
      Pattern.compile("(try|un|with)?lock(ed|interruptibly)?", Pattern.CASE_INSENSITIVE);
  private static final Pattern LOCK_CLASS = Pattern.compile("Lock|Mutex|Guard|Monitor");
  private static final Pattern WRAPS_IN_LOCK_CLASS =
      Pattern.compile("close|acquire|release|enter|leave|await.*|signal.*");

  /**
   * One place's part.
   *
   * @param site the first frame that does more than wrap a lock
   * @param frames the costliest of the call paths through it, innermost first
   */
  public record Culprit(Site site, List<Site> frames, long nanos) {}

  private Culprits() {}

  /** Returns the shares added up by site, the greatest first. */
  public static List<Culprit> of(List<SiteShare> shares) {
    Map<Site, Culprit> bySite = new LinkedHashMap<>();
    shares.stream()
        .sorted(Comparator.comparingLong(SiteShare::nanos).reversed())
        .map(share -> new Culprit(siteOf(share.frames()), share.frames(), share.nanos()))
        .forEach(
            culprit ->
                bySite.merge(
                    culprit.site(),
                    culprit,
                    (first, next) ->
                        new Culprit(first.site(), first.frames(), first.nanos() + next.nanos())));
    return bySite.values().stream()
        .sorted(Comparator.comparingLong(Culprit::nanos).reversed())
        .toList();
  }

  /** Returns the first frame that does more than wrap a lock, or else the first of all. */
  public static Site siteOf(List<Site> frames) {
    return frames.stream().filter(frame -> !isWrapper(frame)).findFirst().orElse(frames.get(0));
  }

  /** Whether a frame is like {@code AutoLock.close} or {@code Locks.withLock}. */
  private static boolean isWrapper(Site frame) {
    String type = frame.className().substring(frame.className().lastIndexOf('.') + 1);
    return ALWAYS_WRAPS.matcher(frame.methodName()).matches()
        || (LOCK_CLASS.matcher(type).find()
            && WRAPS_IN_LOCK_CLASS.matcher(frame.methodName()).matches());
  }
}
