package jompt.internal.model.objects;

import java.lang.reflect.Method;
import jompt.internal.bridge.ClassOwners;
import jompt.internal.model.counters.Catalog;
import jompt.internal.model.counters.Series;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.tables.WeakEntry;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * One class of task functions, which stands for a site where stack walks would cost too much. The
 * application's class has one site, its first. A library's serves many, so those are sampled.
 */
public final class TaskKind extends WeakEntry {
  public final Frames.Owner owner;
  public final boolean ofJdk;

  private final Site classSite;
  private volatile @Nullable Site site;
  private volatile @Nullable Series lastSeries;

  /** A method that a library calls for the application is a kind of its own, and its own site. */
  TaskKind(Method method) {
    super(method);
    owner = Frames.Owner.APPLICATION;
    ofJdk = false;
    classSite = Site.of(method.getDeclaringClass().getName(), method.getName(), null, -1);
    site = classSite;
  }

  TaskKind(Class<?> type) {
    super(type);
    owner = Frames.ownerOf(type);
    ofJdk = ClassOwners.isJdk(type);
    classSite = Stacks.siteOf(type);
  }

  /** Returns where such a task was seen to be submitted, or else its class. */
  public Site site() {
    Site known = site;
    return known == null ? classSite : known;
  }

  /** Returns whether tasks of this class are counted by the site in their own records. */
  public boolean servesManySites() {
    return owner != Frames.Owner.APPLICATION;
  }

  /** Returns the site of a task that is being submitted, and keeps it for this class if need be. */
  public Site learnSite(@Nullable Site given, WalkBudget walks) {
    boolean learns =
        !ofJdk
            && (site == null
                ? given != null || walks.allows(WalkBudget.Purpose.NAME)
                : servesManySites() && given == null && walks.allows(WalkBudget.Purpose.SAMPLE));
    if (learns) {
      Site found = given != null ? given : Stacks.application();
      site = found != null ? found : classSite;
      lastSeries = null;
    }
    return given != null ? given : site();
  }

  Series seriesIn(Catalog catalog, Series group) {
    Series series = lastSeries;
    if (series == null || series.parent != group) {
      series = seriesAt(catalog, group, site());
      lastSeries = series;
    }
    return series;
  }

  Series seriesAt(Catalog catalog, Series group, Site at) {
    Series series = catalog.get(Series.Kind.TASKS, group, "", at);
    if (series.owner != owner) {
      series.owner = owner;
    }
    return series;
  }
}
