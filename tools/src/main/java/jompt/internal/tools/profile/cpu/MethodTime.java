package jompt.internal.tools.profile.cpu;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jompt.ompt.Frames;
import jompt.ompt.Site;

/**
 * The time of the call paths that one method stands for.
 *
 * @param site the application's frame that is most to blame
 * @param frames the costliest of those paths, innermost first
 */
public record MethodTime(Site site, List<Site> frames, long nanos) {
  /** By how much more of the other time than its callers a method may take, and still be named. */
  private static final double SHARED = 0.25;

  /**
   * Adds paths up by method, the costliest first. A helper that {@code others} spend their time in
   * too tells nothing, so its caller is named instead.
   */
  public static List<MethodTime> of(Map<CallPath, Long> paths, Map<CallPath, Long> others) {
    Map<String, MethodTime> byMethod = new LinkedHashMap<>();
    paths.entrySet().stream()
        .filter(path -> !path.getKey().frames().isEmpty() && path.getValue() > 0)
        .sorted(Map.Entry.<CallPath, Long>comparingByValue().reversed())
        .map(
            path ->
                new MethodTime(
                    mostTelling(path.getKey().frames(), others),
                    path.getKey().frames(),
                    path.getValue()))
        .forEach(
            time ->
                byMethod.merge(
                    nameOf(time.site),
                    time,
                    (first, next) ->
                        new MethodTime(first.site, first.frames, first.nanos + next.nanos)));
    return byMethod.values().stream()
        .sorted(Comparator.comparingLong(MethodTime::nanos).reversed())
        .toList();
  }

  /** Returns the share of the paths' time that passes through a frame's method. */
  public static double shareThrough(Site frame, Map<CallPath, Long> paths) {
    long all = 0;
    long through = 0;
    for (Map.Entry<CallPath, Long> path : paths.entrySet()) {
      all += path.getValue();
      if (path.getKey().frames().stream()
          .anyMatch(
              each ->
                  each.methodName().equals(frame.methodName())
                      && each.className().equals(frame.className()))) {
        through += path.getValue();
      }
    }
    return all == 0 ? 0 : (double) through / all;
  }

  /** Returns the site, and the method inside it that takes the time if that is another. */
  public String words() {
    return frames.get(0).equals(site)
        ? site.toString()
        : site + ", mostly in " + nameOf(frames.get(0));
  }

  private static Site mostTelling(List<Site> frames, Map<CallPath, Long> others) {
    List<Site> fromOwn = Frames.fromApplication(frames);
    Frames.Owner owner = Frames.ownerOf(fromOwn.get(0).className());
    List<Site> own =
        fromOwn.stream().filter(frame -> Frames.ownerOf(frame.className()) == owner).toList();
    double[] shares = own.stream().mapToDouble(frame -> shareThrough(frame, others)).toArray();
    double least = Arrays.stream(shares).min().orElse(0);
    int innermost = 0;
    while (shares[innermost] > least + SHARED) {
      innermost++;
    }
    return own.get(innermost);
  }

  private static String nameOf(Site frame) {
    return frame.className() + "." + frame.methodName();
  }
}
