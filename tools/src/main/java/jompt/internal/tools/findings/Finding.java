package jompt.internal.tools.findings;

import java.util.List;

/**
 * One diagnosis.
 *
 * @param kind its name in reports and metrics, such as {@code hot_lock}
 * @param proven whether it follows from the facts for certain, rather than from a threshold
 * @param active false once it has cleared
 * @param message what is wrong, in plain words and with the measured figure
 * @param advice what to do about it
 * @param threads the names of the threads concerned
 * @param sites the places in the code concerned, the most telling first
 */
public record Finding(
    String kind,
    boolean proven,
    boolean active,
    String message,
    String advice,
    List<String> threads,
    List<String> sites) {

  /** Copies the lists. */
  public Finding {
    threads = List.copyOf(threads);
    sites = List.copyOf(sites);
  }

  /** Returns this finding as one that no longer holds. */
  public Finding cleared() {
    return new Finding(kind, proven, false, message, advice, threads, sites);
  }
}
