package jompt.internal.model.tasks;

import jompt.internal.model.counters.Catalog;
import jompt.internal.model.counters.Series;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.tables.WeakEntry;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** One class of task functions, which stands for a site where stack walks would cost too much. */
public final class TaskKind extends WeakEntry {
  final boolean ofJdk;

  private final Site classSite;
  private volatile @Nullable Site firstSite;
  private volatile @Nullable Series lastSeries;

  TaskKind(Class<?> type) {
    super(type);
    ofJdk = Stacks.isJdk(type);
    classSite = Stacks.siteOf(type);
  }

  /** Returns where such a task was first seen to be submitted, or else its class. */
  Site site() {
    Site site = firstSite;
    return site == null ? classSite : site;
  }

  /**
   * Takes a site for this class if it has none. The JDK's classes serve many sites, so get none.
   */
  void learnSite(@Nullable Site known) {
    if (firstSite == null && !ofJdk) {
      Site site = known != null ? known : Stacks.nearest();
      firstSite = site != null ? site : classSite;
      lastSeries = null;
    }
  }

  Series seriesIn(Catalog catalog, Series group) {
    Series series = lastSeries;
    if (series == null || series.parent != group) {
      series = catalog.get(Series.Kind.TASKS, group, "", site());
      lastSeries = series;
    }
    return series;
  }
}
