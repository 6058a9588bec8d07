package jompt.internal.model.teams;

import java.util.List;
import jompt.internal.model.counters.Series;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.ThreadPart;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** What one thread remembers of its last region, to spare the next a walk and a look-up. */
final class LastRegion implements ThreadPart {
  /** As the last walk found them. */
  List<Site> callers = List.of();

  private @Nullable Series series;

  static LastRegion of(ThreadRecord thread) {
    if (thread.lastRegion instanceof LastRegion own) {
      return own;
    }
    LastRegion own = new LastRegion();
    thread.lastRegion = own;
    return own;
  }

  /** Returns the counters of the regions at a site. */
  Series seriesAt(Model model, Site site) {
    if (series == null || !site.equals(series.detail)) {
      series = model.catalog.get(Series.Kind.REGION, null, "", site);
    }
    return series;
  }
}
