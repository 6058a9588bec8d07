package jompt.ompt.statistics;

import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * Tells one pool, lock, barrier or resource from another. Things that agree in it share counters.
 *
 * @param label where it was created, or else first used; for a mere group of threads, their name
 *     less its digits. It is the value of the label {@code pool}, {@code lock} and so on.
 * @param name what a person calls it. It holds no file or line, so it survives a redeploy.
 * @param site the place in the label, if that is one
 */
public record Identity(String label, String name, @Nullable Site site) {
  /** All that found no room for a name of its own. */
  public static final Identity OTHER = named("other");

  /**
   * All that has ended and has given its name up to something that lives. Its counters jump when
   * that happens, so they belong in totals but in no rate.
   */
  public static final Identity EXPIRED = named("expired");

  /** Returns the identity of something that has no site. */
  public static Identity named(String name) {
    return new Identity(name, name, null);
  }

  // A record's own equals and hashCode generate classes when they first run, which is slow.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Identity identity
        && label.equals(identity.label)
        && name.equals(identity.name);
  }

  @Override
  public int hashCode() {
    return label.hashCode() * 31 + name.hashCode();
  }
}
