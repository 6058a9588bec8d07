package jompt.internal.tools.profile.workspan;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.ompt.Site;

/** A table of fixed size that finds a site's totals without a lock. */
final class RegionSites {
  static final int CAPACITY = 256;
  private static final int PROBES = 32;

  private final AtomicReferenceArray<RegionTotals> table = new AtomicReferenceArray<>(CAPACITY);
  private final RegionTotals other = new RegionTotals(RegionTotals.OTHER);

  /** Returns the site's totals, or those of {@code other} if there is no room for it. */
  RegionTotals totalsOf(Site site) {
    int hash = site.hashCode();
    for (int probe = 0; probe < PROBES; probe++) {
      int index = (hash + probe * probe) & (CAPACITY - 1);
      if (table.get(index) == null) {
        table.compareAndSet(index, null, new RegionTotals(site));
      }
      RegionTotals totals = table.get(index);
      if (totals.site.equals(site)) {
        return totals;
      }
    }
    return other;
  }

  /** Returns the sites at which a region has ended. */
  List<RegionProfile> read() {
    List<RegionProfile> profiles = new ArrayList<>();
    for (int index = 0; index <= CAPACITY; index++) {
      RegionTotals totals = index < CAPACITY ? table.get(index) : other;
      RegionProfile profile = totals == null ? null : totals.read();
      if (profile != null && profile.runs() > 0) {
        profiles.add(profile);
      }
    }
    return profiles;
  }
}
