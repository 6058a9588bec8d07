package jompt.internal.model.locks;

import jompt.internal.bridge.Demand;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;

/** What a rewritten {@code synchronized} does. Its site has been announced. */
public final class MonitorEvents {
  private MonitorEvents() {}

  public static void entering(ThreadRecord thread, Object monitor) {
    Demand demand = thread.model.demand;
    if (demand.nestings()) {
      Nestings.request(thread, monitor, false);
    }
    Locking.of(thread).enteringMonitor =
        demand.mutexes()
            ? Mutexes.acquire(thread, monitor, MutexKind.CRITICAL, MutexImplementation.EXCLUSIVE)
            : monitor;
  }

  public static void entered(ThreadRecord thread) {
    Object monitor = Locking.of(thread).enteringMonitor;
    Locking.of(thread).enteringMonitor = null;
    if (thread.model.demand.mutexes() && monitor instanceof ObjectRecord record) {
      Mutexes.acquired(thread, record, MutexKind.CRITICAL);
    }
  }

  public static void exited(ThreadRecord thread, Object monitor) {
    Nestings.release(thread, monitor);
    if (thread.model.demand.mutexes()) {
      Mutexes.release(thread, monitor, MutexKind.CRITICAL);
    }
  }
}
