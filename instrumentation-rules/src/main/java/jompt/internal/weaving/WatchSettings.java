package jompt.internal.weaving;

import java.util.function.Predicate;
import jompt.internal.weaving.library.Integrations;

/**
 * What to watch.
 *
 * @param depth how much to record, unless a tool asks for more
 * @param rules tests the name of a rule
 * @param isBeforeMain whether the application has yet to start
 * @param integrations the descriptions of libraries, each of which is a rule too
 * @param classes tests the binary name of an application class whose call sites could be rewritten
 */
public record WatchSettings(
    Depth depth,
    boolean isBeforeMain,
    Predicate<String> rules,
    Predicate<String> classes,
    Integrations integrations) {
  /** How much to record. */
  public enum Depth {
    /** Thread states only. */
    STATES,
    /** Exact counts, with short events sampled. */
    METRICS,
    /** Every task timed, at its exact site. */
    PROFILE
  }
}
