package jompt.internal.model.sites;

import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** A rewritten call in the application. Only a hook of the same kind takes its site. */
public record CallSite(Kind kind, Site site) {
  /** What is called. */
  public enum Kind {
    TASK,
    JOIN,
    MUTEX,
    ATOMIC,
    BARRIER
  }

  // A record's own equals and hashCode generate classes, which may not happen while one is loaded.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallSite call && kind == call.kind && site.equals(call.site);
  }

  @Override
  public int hashCode() {
    return site.hashCode();
  }
}
