package jompt.internal.probes;

import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import jompt.internal.model.base.Probes;
import jompt.internal.weaving.spin.SpinLoops;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** The model's slow looks at the running JVM. Each loads what it needs when it is first made. */
public final class JvmProbes implements Probes {
  private final Instrumentation instrumentation;
  private volatile @Nullable StackReader stacks;
  private @Nullable SpinLoops spinLoops;

  public JvmProbes(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  private StackReader stacks() {
    StackReader known = stacks;
    if (known == null) {
      known = new StackReader(instrumentation);
      stacks = known;
    }
    return known;
  }

  @Override
  public List<StackTraceElement> stackOf(Thread thread) {
    return stacks().read(thread);
  }

  @Override
  public boolean mayReadStack(boolean isUrgent) {
    return !stacks().pausesAll() || PauseAllowance.allows(isUrgent);
  }

  @Override
  public @Nullable MonitorWait monitorAwaitedBy(Thread thread) {
    return StackReader.HAS_MANAGEMENT && Overrides.mayAskAbout(thread)
        ? ThreadInfos.monitorAwaitedBy(thread)
        : null;
  }

  @Override
  public List<StackTraceElement> stackOfOwner(MonitorWait wait) {
    return wait.ownerId() > 0 && PauseAllowance.allows(true)
        ? ThreadInfos.stackOfOwner(wait)
        : List.of();
  }

  @Override
  public @Nullable String fieldAssignedAt(Site site) {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getName().equals(site.className())) {
        return AssignedFields.at(site, type);
      }
    }
    return null;
  }

  @Override
  public synchronized boolean isSpinning(List<StackTraceElement> stack) {
    if (spinLoops == null) {
      spinLoops = new SpinLoops(instrumentation);
    }
    return spinLoops.test(stack);
  }

  @Override
  public void forceSafepoint() {
    try {
      stacks().pause();
    } catch (SecurityException refused) {
      // A tool has asked, from the application's code. Stores become visible within microseconds.
      LockSupport.parkNanos(1_000_000);
    }
  }
}
