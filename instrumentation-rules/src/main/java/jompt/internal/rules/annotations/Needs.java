package jompt.internal.rules.annotations;

/** Why a hook is woven. One that nobody needs costs nothing. */
public enum Needs {
  /** Thread states, which every mode has. */
  STATES,
  /** Counters and sites. */
  COUNTS,
  /** A record of every task. */
  TASKS,
  /** A callback for every use of a mutex. */
  MUTEXES,
  /** The locks that each thread holds. */
  NESTINGS,
  /** Either of those two, with the application's own locking rewritten. */
  MONITORS
}
