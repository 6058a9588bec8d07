package jompt.internal.model.threads;

import jompt.internal.bridge.ClassOwners;
import jompt.internal.bridge.Dispatcher;
import jompt.internal.model.objects.ObjectUser;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.sites.Stacks;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** The part of a thread's record that knows where in the application the current event is. */
public abstract class SiteKeeper extends ObjectUser {

  /** The site that a rewritten call has announced, until a hook takes it. */
  public @Nullable CallSite callSite;

  /** The site of the taskwait or taskgroup whose begin is being reported, if it is known. */
  public @Nullable Site syncSite;

  /** Whether tools are being told of a mutex operation. */
  public boolean inMutexEvent;

  /** The site of that operation, once it is known. */
  public @Nullable Site mutexSite;

  SiteKeeper(int dataSlots, Dispatcher callbacks) {
    super(dataSlots, callbacks);
  }

  /** Returns the site of the current task, which stands in where no frame is the application's. */
  abstract Site taskSite();

  /** Returns the announced site if it is of this kind, and forgets it. */
  public final @Nullable Site takeCallSite(CallSite.Kind kind) {
    Site site = peekCallSite(kind);
    if (site != null) {
      callSite = null;
    }
    return site;
  }

  /** Like {@link #takeCallSite}, but a library's call tells nothing of where the application is. */
  public final @Nullable Site takeApplicationsCallSite(CallSite.Kind kind) {
    Site site = takeCallSite(kind);
    return site == null || ClassOwners.isKnownLibrarys(site.className()) ? null : site;
  }

  /** Returns the announced site if it is of this kind. */
  public final @Nullable Site peekCallSite(CallSite.Kind kind) {
    CallSite announced = callSite;
    return announced == null || announced.kind() != kind ? null : announced.site();
  }

  @Override
  public final Site site() {
    Site site = syncSite != null ? syncSite : inMutexEvent ? mutexSite : null;
    if (site == null) {
      Site nearest = javaThread() == Thread.currentThread() ? Stacks.beneathCallback() : null;
      site = nearest == null ? taskSite() : nearest;
      mutexSite = inMutexEvent ? site : mutexSite;
    }
    return site;
  }
}
