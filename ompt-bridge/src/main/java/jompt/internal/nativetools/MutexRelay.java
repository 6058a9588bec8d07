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
  private static final int UNKNOWN_IMPLEMENTATION = 0;

  private final Link link;
  private final DataSlot<OmptThread, Request> heldBack;

  record Request(int kind, int implementation, long site) {}

  MutexRelay(Link link, ToolContext context) {
    this.link = link;
    this.heldBack = context.newThreadSlot();
  }

  void init(OmptThread thread, MutexKind kind, WaitId waitId) {
    long site = link.siteFor(Callback.LOCK_INIT, thread);
    int callback = Callback.LOCK_INIT.value();
    Bridge.mutexRequest(
        link.tool, callback, kind.value(), UNKNOWN_IMPLEMENTATION, waitId.value(), site);
  }

  void destroy(MutexKind kind, WaitId waitId) {
    int callback = Callback.LOCK_DESTROY.value();
    Bridge.mutexChange(link.tool, callback, kind.value(), waitId.value(), Bridge.NO_SITE);
  }

  void acquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    long site = link.siteFor(Callback.MUTEX_ACQUIRE, thread);
    if (thread.isVirtual()) {
      heldBack.set(thread, new Request(kind.value(), implementation.value(), site));
    } else {
      request(kind.value(), implementation.value(), waitId, site);
    }
  }

  void acquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    sendHeldBack(thread, waitId);
    change(Callback.MUTEX_ACQUIRED, thread, kind, waitId);
  }

  void released(OmptThread thread, MutexKind kind, WaitId waitId) {
    change(Callback.MUTEX_RELEASED, thread, kind, waitId);
  }

  void nest(OmptThread thread, Endpoint endpoint, WaitId waitId) {
    if (endpoint == Endpoint.BEGIN) {
      sendHeldBack(thread, waitId);
    }
    long site = link.siteFor(Callback.NEST_LOCK, thread);
    Bridge.nestLock(link.tool, endpoint.value(), waitId.value(), site);
  }

  private void sendHeldBack(OmptThread thread, WaitId waitId) {
    Request request = thread.isVirtual() ? heldBack.get(thread) : null;
    if (request != null) {
      heldBack.set(thread, null);
      request(request.kind(), request.implementation(), waitId, request.site());
    }
  }

  private void request(int kind, int implementation, WaitId waitId, long site) {
    int callback = Callback.MUTEX_ACQUIRE.value();
    Bridge.mutexRequest(link.tool, callback, kind, implementation, waitId.value(), site);
  }

  private void change(Callback callback, OmptThread thread, MutexKind kind, WaitId waitId) {
    long site = link.siteFor(callback, thread);
    Bridge.mutexChange(link.tool, callback.value(), kind.value(), waitId.value(), site);
  }
}
