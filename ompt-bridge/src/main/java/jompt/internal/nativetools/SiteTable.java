package jompt.internal.nativetools;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.ompt.Site;

/**
 * Gives each site an address to serve as its {@code codeptr_ra}. It is an open hash table that only
 * grows, in which a site's slot is its address, so it needs no lock.
 */
final class SiteTable {
  private static final int BYTES_PER_SITE = 16;

  /** Tools look up a return address less one, so the address lies in the middle of its range. */
  private static final int OFFSET = BYTES_PER_SITE / 2;

  private static final int MAX_PROBES = 64;

  private final long base;
  private final AtomicReferenceArray<Site> sites;
  private final AtomicInteger size = new AtomicInteger();
  private final AtomicLong misses = new AtomicLong();

  /** Takes its addresses from {@code bytes} bytes, a power of two, that start at {@code base}. */
  SiteTable(long base, int bytes) {
    this.base = base;
    this.sites = new AtomicReferenceArray<>(bytes / BYTES_PER_SITE);
  }

  /** Returns a site's address, or {@link Bridge#NO_SITE} if the table is too full. */
  long addressOf(Site site) {
    int start = (site.hashCode() * 0x9E3779B9) >>> 12;
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      int slot = (start + probe) & (sites.length() - 1);
      if (sites.get(slot) == null && sites.compareAndSet(slot, null, site)) {
        size.incrementAndGet();
      }
      if (site.equals(sites.get(slot))) {
        return base + (long) slot * BYTES_PER_SITE + OFFSET;
      }
    }
    misses.incrementAndGet();
    return Bridge.NO_SITE;
  }

  int size() {
    return size.get();
  }

  /** Returns how often a site got no address. */
  long misses() {
    return misses.get();
  }

  /** Returns the table in the format of Linux perf's map files: start, size and name. */
  String toMap() {
    StringBuilder map = new StringBuilder();
    for (int slot = 0; slot < sites.length(); slot++) {
      Site site = sites.get(slot);
      if (site != null) {
        map.append(Long.toHexString(base + (long) slot * BYTES_PER_SITE))
            .append(' ')
            .append(Integer.toHexString(BYTES_PER_SITE))
            .append(' ')
            .append(site)
            .append('\n');
      }
    }
    return map.toString();
  }
}
