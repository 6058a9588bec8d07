package jompt.internal.tools.doctor.notes;

import java.lang.ref.WeakReference;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** One failed task, which refers weakly to the future that holds its exception. */
public final class Failure extends WeakReference<Object> {
  public final Site site;
  public final String thread;
  public final boolean isPeriodic;

  private @Nullable Throwable thrown;
  private volatile boolean isRead;

  /** Records a failure. It is safe in a callback. */
  public Failure(Object future, Throwable thrown, Site site, String thread, boolean isPeriodic) {
    super(future);
    this.thrown = thrown;
    this.site = site;
    this.thread = thread;
    this.isPeriodic = isPeriodic;
  }

  /** Returns the exception, once. Keeping it could keep its future from being collected. */
  public @Nullable Throwable takeThrown() {
    Throwable taken = thrown;
    thrown = null;
    return taken;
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
