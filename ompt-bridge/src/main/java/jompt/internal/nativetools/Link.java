package jompt.internal.nativetools;

import java.util.EnumSet;
import java.util.Set;
import jompt.ompt.Callback;
import jompt.ompt.OmptThread;
import jompt.ompt.Site;

/** What the relays of one native tool share: its number, its callbacks and the sites' addresses. */
final class Link {
  final int tool;
  final SiteTable sites;

  /**
   * What it registered in {@code initialize}. Filled before the first event, and then only read.
   */
  final Set<Callback> registered = EnumSet.noneOf(Callback.class);

  Link(int tool, SiteTable sites) {
    this.tool = tool;
    this.sites = sites;
  }

  /** Returns whether a thread is the calling operating-system thread, and stays on it. */
  static boolean hasNativeStack(OmptThread thread) {
    return thread.javaThread() == Thread.currentThread() && !thread.isVirtual();
  }

  /** Returns the current event's {@code codeptr_ra}, unless the tool would not see it. */
  long siteFor(Callback callback, OmptThread thread) {
    return wants(callback) ? addressOf(thread.site()) : Bridge.NO_SITE;
  }

  /** Returns whether the tool has a callback, which it may have registered late. */
  boolean wants(Callback callback) {
    return registered.contains(callback) || Bridge.isRegistered(tool, callback.value());
  }

  long addressOf(Site site) {
    return sites.addressOf(site);
  }
}
