package jompt.internal.nativetools;

import jompt.ompt.Callback;
import jompt.ompt.DataSlot;
import jompt.ompt.Endpoint;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.OmptThread;
import jompt.ompt.ToolContext;
import jompt.ompt.WaitId;

/**
 * Passes on the events of mutexes. Tools pair a request with its success by thread, and a virtual
 * thread may wake on another carrier, so its request is held back and goes out with the success.
 */
final class MutexRelay {
  private final Link link;
  private final DataSlot<OmptThread, Request> heldBack;

  record Request(int kind, int implementation, long site) {}

  MutexRelay(Link link, ToolContext context) {
    this.link = link;
    this.heldBack = context.newThreadSlot();
  }

  void init(OmptThread thread, MutexKind kind, WaitId waitId) {
    long site = link.siteFor(Callback.LOCK_INIT, thread);
    Bridge.lockInit(link.tool, kind.value(), waitId.value(), site);
  }

  void destroy(MutexKind kind, WaitId waitId) {
    Bridge.lockDestroy(link.tool, kind.value(), waitId.value());
  }

  /** Waiting for a monitor causes no event, so the C side tells it from the request. */
  private boolean isNeeded(Callback callback, MutexKind kind) {
    return link.registered.contains(callback)
        || kind == MutexKind.CRITICAL
        || kind == MutexKind.ATOMIC;
  }

  void acquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    if (!isNeeded(Callback.MUTEX_ACQUIRE, kind)) {
      return;
    }
    long site = link.siteFor(Callback.MUTEX_ACQUIRE, thread);
    if (thread.isVirtual()) {
      heldBack.set(thread, new Request(kind.value(), implementation.value(), site));
    } else {
      Bridge.mutexAcquire(link.tool, kind.value(), implementation.value(), waitId.value(), site);
    }
  }

  void acquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    sendHeldBack(thread, waitId);
    if (isNeeded(Callback.MUTEX_ACQUIRED, kind)) {
      long site = link.siteFor(Callback.MUTEX_ACQUIRED, thread);
      Bridge.mutexAcquired(link.tool, kind.value(), waitId.value(), site);
    }
  }

  void released(OmptThread thread, MutexKind kind, WaitId waitId) {
    long site = link.siteFor(Callback.MUTEX_RELEASED, thread);
    Bridge.mutexReleased(link.tool, kind.value(), waitId.value(), site);
  }

  void nest(OmptThread thread, Endpoint endpoint, WaitId waitId) {
    if (endpoint == Endpoint.BEGIN) {
      sendHeldBack(thread, waitId);
    }
    long site = link.siteFor(Callback.NEST_LOCK, thread);
    Bridge.nestLock(link.tool, endpoint.value(), waitId.value(), site);
  }

  private void sendHeldBack(OmptThread thread, WaitId waitId) {
    Request held = thread.isVirtual() ? heldBack.get(thread) : null;
    if (held != null) {
      heldBack.set(thread, null);
      Bridge.mutexAcquire(
          link.tool, held.kind(), held.implementation(), waitId.value(), held.site());
    }
  }
}
