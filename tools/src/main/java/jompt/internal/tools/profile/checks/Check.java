package jompt.internal.tools.profile.checks;

import java.util.List;

/** Looks for one kind of fault. */
interface Check {
  /** Returns each case of it in a period. */
  List<Suspect> examine(Period period);
}
