package jompt.internal.tools.doctor.notes;

import jompt.ompt.Site;
import jompt.ompt.WaitId;

/** A thread asked for a lock while it held others. */
public final class Nesting {
  public final long threadId;
  public final String thread;
  public final Site site;
  public final WaitId wanted;
  public final boolean wantsToRead;
  public final WaitId[] held;
  public final boolean[] holdsToRead;

  public Nesting(
      long threadId,
      String thread,
      Site site,
      WaitId wanted,
      boolean wantsToRead,
      WaitId[] held,
      boolean[] holdsToRead) {
    this.threadId = threadId;
    this.thread = thread;
    this.site = site;
    this.wanted = wanted;
    this.wantsToRead = wantsToRead;
    this.held = held;
    this.holdsToRead = holdsToRead;
  }
}
