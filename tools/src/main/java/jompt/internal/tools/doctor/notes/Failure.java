package jompt.internal.tools.doctor.notes;

import java.lang.ref.WeakReference;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Site;

/** One failed task, which refers weakly to the future that holds its exception. */
public final class Failure extends WeakReference<Object> {
  public final ExceptionCopy thrown;
  public final Site site;
  public final String thread;
  public final boolean isPeriodic;
  private volatile boolean isRead;

  /** Records a failure. It is safe in a callback. */
  public Failure(
      Object future, ExceptionCopy thrown, Site site, String thread, boolean isPeriodic) {
    super(future);
    this.thrown = thrown;
    this.site = site;
    this.thread = thread;
    this.isPeriodic = isPeriodic;
  }

  /** Notes that someone has seen the exception. */
  public void markRead() {
    isRead = true;
  }

  /** Returns whether someone has. */
  public boolean isRead() {
    return isRead;
  }
}
