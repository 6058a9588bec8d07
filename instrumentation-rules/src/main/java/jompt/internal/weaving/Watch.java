package jompt.internal.weaving;

import java.lang.instrument.Instrumentation;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jompt.internal.bridge.RunningAgent;
import jompt.internal.inspection.Inspector;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.inquiry.Accountant;
import jompt.internal.model.inquiry.Inquiry;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.upkeep.Housekeeper;
import jompt.internal.model.upkeep.Joins;
import jompt.internal.model.upkeep.Shutdown;
import jompt.internal.probes.JvmProbes;
import jompt.internal.probes.PauseAllowance;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.fields.Backtraces;
import jompt.internal.rules.fields.Fields;
import jompt.internal.rules.platform.JdkPlatform;
import jompt.internal.rules.pools.JdkPools;
import jompt.internal.weaving.application.ApplicationTransformer;
import jompt.internal.weaving.jdk.JdkTransformer;
import jompt.internal.weaving.library.LibraryTransformer;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;
import org.jspecify.annotations.Nullable;

/**
 * One run of the agent in this JVM, from its start until the JVM exits or the agent is detached.
 */
public final class Watch {
  private static final long HOUSEKEEPER_PATIENCE_NANOS = 2_000_000_000L;

  private final Instrumentation instrumentation;
  private final Consumer<String> warnings;
  private final Model model;
  private final Accountant accountant;
  private final Inquiry inquiry;
  private final Housekeeper housekeeper;
  private final Thread housekeeping;
  private @Nullable JdkTransformer jdk;
  private @Nullable ApplicationTransformer application;
  private @Nullable LibraryTransformer libraries;
  private boolean finished;

  private Watch(Instrumentation instrumentation, Consumer<String> warnings) {
    this.instrumentation = instrumentation;
    this.warnings = warnings;
    model = new Model(new JdkPlatform(), new JvmProbes(instrumentation), new Clock());
    accountant = new Accountant(model);
    inquiry = new Inquiry(model, accountant, ompt -> new Inspector(instrumentation, ompt));
    housekeeper = new Housekeeper(model, accountant, warnings);
    housekeeping = inquiry.newUnwatchedThread("jompt-housekeeper", housekeeper);
  }

  /** Initializes the tools, and rewrites the JDK for what they and the settings ask for. */
  public static Watch start(
      Instrumentation instrumentation,
      Rules rules,
      WatchSettings settings,
      List<Tool> tools,
      Consumer<String> warnings) {
    Map<String, String> broken =
        rules.brokenBy(
            Preloader.initializeBootClasses(instrumentation, rules.inapplicableClasses()));
    Watch watch = new Watch(instrumentation, warnings);
    try {
      watch.model.isOlderThanMain = settings.isBeforeMain();
      watch.initialize(tools, settings.depth());
      watch.weave(rules, broken, settings);
      watch.activate();
    } catch (RuntimeException | Error failure) {
      watch.detach();
      throw failure;
    }
    return watch;
  }

  public Ompt ompt() {
    return inquiry;
  }

  /** Runs the agent's own work on one of the application's threads, without watching it. */
  public void unwatched(Runnable work) {
    ThreadRecord thread = model.threads.adopt(Thread.currentThread());
    if (thread == null || thread.busy) {
      work.run();
      return;
    }
    thread.busy = true;
    try {
      work.run();
    } finally {
      thread.busy = false;
    }
  }

  private void initialize(List<Tool> tools, WatchSettings.Depth depth) {
    RunningAgent.set(inquiry);
    Set<Thread> before = Collections.newSetFromMap(new IdentityHashMap<>());
    before.addAll(threadsIn(Thread.currentThread().getThreadGroup()));
    model.tools.initialize(tools, inquiry);
    for (Thread thread : threadsIn(Thread.currentThread().getThreadGroup())) {
      if (!before.contains(thread)
          && thread.getThreadGroup() == Thread.currentThread().getThreadGroup()) {
        model.threads.hide(thread);
      }
    }
    model.configure(depth != WatchSettings.Depth.STATES, depth == WatchSettings.Depth.PROFILE);
    PauseAllowance.reset(depth == WatchSettings.Depth.PROFILE);
    for (Tool tool : model.tools.listeningTools()) {
      Preloader.resolveCallbacksOf(tool);
    }
  }

  private void weave(Rules rules, Map<String, String> broken, WatchSettings settings) {
    if (!Fields.IS_LAYOUT_TESTED) {
      warnings.accept(Fields.UNTESTED_LAYOUT);
    }
    Map<String, Boolean> active = rules.select(settings.rules());
    switchOff(active, broken);
    switchOff(active, JdkPools.misfits());
    Model scratch = new Model(model.platform, model.probes, model.clock);
    scratch.configure(true, model.tracksTasks);
    Backtraces.offerToWalks();
    Rehearsal.run(scratch);
    jdk = new JdkTransformer(rules.advice(active, needs()));
    switchOff(active, jdk.install(instrumentation));
    if (model.demand.callSites()) {
      application = new ApplicationTransformer(settings.classes(), model.demand, model.drops);
      application.install(instrumentation);
    }
    accountant.setRules(active);
    libraries =
        new LibraryTransformer(
            settings.integrations(),
            settings.rules(),
            (rule, fits) -> accountant.setRules(Map.of(rule, fits)),
            model.tools.warnings()::add);
    libraries.install(instrumentation);
  }

  private void switchOff(Map<String, Boolean> active, Map<String, String> reasons) {
    for (Map.Entry<String, String> reason : reasons.entrySet()) {
      if (active.replace(reason.getKey(), true, false)) {
        warnings.accept(
            "rule "
                + reason.getKey()
                + " is switched off, so its construct is not watched: "
                + reason.getValue());
      }
    }
  }

  private Set<Needs> needs() {
    Set<Needs> needs = EnumSet.of(Needs.STATES);
    if (model.counts) {
      needs.add(Needs.COUNTS);
    }
    if (model.tracksTasks) {
      needs.add(Needs.TASKS);
    }
    if (model.demand.mutexes()) {
      needs.add(Needs.MUTEXES);
    }
    if (model.demand.nestings()) {
      needs.add(Needs.NESTINGS);
    }
    if (model.demand.monitors()) {
      needs.add(Needs.MONITORS);
    }
    return needs;
  }

  private void activate() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    model.clock.tick();
    Running.set(model);
    for (Thread thread : threadsIn(root)) {
      if (thread.getClass().getClassLoader() == Watch.class.getClassLoader()) {
        model.threads.hide(thread);
      } else {
        model.threads.adopt(thread);
      }
    }
    housekeeper.printWarnings();
    housekeeping.start();
  }

  private static List<Thread> threadsIn(ThreadGroup group) {
    Thread[] threads = new Thread[2 * group.activeCount() + 16];
    return Arrays.asList(threads).subList(0, group.enumerate(threads));
  }

  /** Reports the end of whatever is open, then finishes the tools. Statistics stay readable. */
  public synchronized void finish() {
    if (finished) {
      return;
    }
    finished = true;
    stopHousekeeping();
    Shutdown.run(model, accountant);
    if (libraries != null) {
      libraries.reportUnused();
    }
    housekeeper.printWarnings();
  }

  /** Finishes, and restores the classes. The agent may then be started again. */
  public synchronized void detach() {
    finish();
    RunningAgent.set(null);
    if (libraries != null) {
      libraries.uninstall(instrumentation);
    }
    if (application != null) {
      application.uninstall(instrumentation);
    }
    if (jdk != null) {
      jdk.uninstall(instrumentation);
    }
    libraries = null;
    application = null;
    jdk = null;
  }

  private void stopHousekeeping() {
    housekeeper.stop();
    LockSupport.unpark(housekeeping);
    Joins.await(housekeeping, HOUSEKEEPER_PATIENCE_NANOS);
  }
}
