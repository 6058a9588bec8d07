package jompt.internal.agent.options;

import java.util.Locale;

/** How much the agent records. */
public enum Mode {
  OFF,
  STATES,
  METRICS,
  PROFILE;

  /** Returns the name as people type it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
