package jompt.internal.tools.findings;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jompt.ompt.Site;
import jompt.ompt.statistics.SiteShare;

/** Names the code behind each part of the waiting at a lock, a barrier or a resource. */
public final class Culprits {
  /**
   * One place's part.
   *
   * @param site the application's frame
   * @param frames the costliest of the call paths through it, innermost first
   */
  public record Culprit(Site site, List<Site> frames, long nanos) {}

  private Culprits() {}

  /** Returns the shares added up by site, the greatest first. */
  public static List<Culprit> of(List<SiteShare> shares) {
    Map<Site, Culprit> bySite = new LinkedHashMap<>();
    shares.stream()
        .sorted(Comparator.comparingLong(SiteShare::nanos).reversed())
        .map(share -> new Culprit(share.frames().get(0), share.frames(), share.nanos()))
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
}
