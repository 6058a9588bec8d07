package jompt.internal.nativetools;

import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import jompt.ompt.Callback;
import jompt.ompt.SetResult;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import org.jspecify.annotations.Nullable;

/** The life of one native tool, from its {@code initialize} to its {@code finalize}. */
final class NativeTool extends EventRelay implements Tool {
  /** The C side answers inquiries from these, so it gets them whatever the tool registers. */
  private static final Set<Callback> MIRRORED =
      EnumSet.of(
          Callback.THREAD_BEGIN,
          Callback.THREAD_END,
          Callback.PARALLEL_BEGIN,
          Callback.PARALLEL_END,
          Callback.IMPLICIT_TASK,
          Callback.TASK_CREATE,
          Callback.TASK_SCHEDULE,
          Callback.SYNC_REGION,
          Callback.SYNC_REGION_WAIT,
          Callback.WAIT);

  /** It gets these for monitors and atomic updates, to tell when a thread waits for one. */
  private static final Set<Callback> PARTLY_MIRRORED =
      EnumSet.of(Callback.MUTEX_ACQUIRE, Callback.MUTEX_ACQUIRED, Callback.NEST_LOCK);

  private static final long CHORE_INTERVAL_NANOS = 500_000_000;

  private final String library;
  private final SiteMapFile map;
  private final InitLog log;
  private volatile @Nullable Thread chores;

  NativeTool(Link link, String library, SiteMapFile map, InitLog log) {
    super(link);
    this.library = library;
    this.map = map;
    this.log = log;
  }

  static String notStarted(String library, String reason) {
    return "native tool " + library + " is not started: " + reason;
  }

  @Override
  public String name() {
    return library;
  }

  @Override
  public boolean initialize(ToolContext context) {
    // Without this, every codeptr_ra would cost a stack walk.
    context.rewriteCallSites();
    for (Callback callback : Callback.values()) {
      Bridge.setAnswer(tool, callback.value(), answer(context, callback).value());
    }
    if (!Bridge.initialize(tool)) {
      log.problem(notStarted(library, "it declined (its initialize returned 0)"));
      return false;
    }
    for (Callback callback : Callback.values()) {
      if (Bridge.isRegistered(tool, callback.value())) {
        link.registered.add(callback);
      }
    }
    for (Callback callback : Callback.values()) {
      if (!MIRRORED.contains(callback) && !link.registered.contains(callback)) {
        context.setCallback(callback, PARTLY_MIRRORED.contains(callback));
        Bridge.setAnswer(tool, callback.value(), SetResult.NEVER.value());
      }
    }
    prepare(context);
    map.update(link.sites);
    Thread thread = context.ompt().newUnwatchedThread("jompt-native-tool", () -> doChores(context));
    chores = thread;
    thread.start();
    log.step(library + " is active; its sites are mapped in " + map.path());
    return true;
  }

  private static SetResult answer(ToolContext context, Callback callback) {
    SetResult answer = context.setCallback(callback, true);
    // A dependence on a task that has ended is left out: the tool may have freed its data.
    boolean filtered = callback == Callback.TASK_DEPENDENCE && answer != SetResult.NEVER;
    return filtered ? SetResult.SOMETIMES : answer;
  }

  /** Keeps the map file fresh, and notices when the tool has called {@code ompt_finalize_tool}. */
  private void doChores(ToolContext context) {
    while (chores != null) {
      LockSupport.parkNanos(CHORE_INTERVAL_NANOS);
      Thread.interrupted(); // An interrupt from the application must not make this spin.
      map.update(link.sites);
      if (chores != null && Bridge.isFinished(tool)) {
        context.finalizeTool();
        return;
      }
    }
  }

  @Override
  public void finish() {
    Thread thread = chores;
    chores = null;
    LockSupport.unpark(thread);
    map.update(link.sites);
    Bridge.finish(tool);
    log.step(
        library
            + " is finalized; threads that were running and got no end events: "
            + Bridge.unendedThreads(tool));
    long dropped = Bridge.dropped(tool);
    if (dropped > 0) {
      log.problem(library + " missed " + dropped + " tasks or scopes: too many were open at once");
    }
    if (link.sites.misses() > 0) {
      log.problem(
          link.sites.misses() + " native callbacks had no codeptr_ra: there are too many sites");
    }
  }
}
