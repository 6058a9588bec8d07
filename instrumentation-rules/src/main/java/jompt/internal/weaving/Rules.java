package jompt.internal.weaving;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jompt.internal.classfiles.ClassFiles;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.fields.Fields;
import jompt.internal.weaving.rules.Advice;
import jompt.internal.weaving.rules.RuleClass;

/** Every rule, and which of them are to be woven into this JDK. */
public final class Rules {
  private static final String PACKAGE = "jompt/internal/rules/";

  /** At one place, hooks run in this order. */
  private static final List<String> CLASSES =
      List.of(
          "threads/ThreadRule",
          "threads/ParkRule",
          "threads/PinningRule",
          "threads/SleepRule",
          "threads/SocketRule",
          "threads/NetworkSettingsRule",
          "threads/LateSettingsRule",
          "threads/FileRule",
          "pools/ForkJoinPoolRule",
          "pools/ForkJoinTaskRule",
          "pools/ForkJoinWaitRule",
          "pools/ForkJoinFailureRule",
          "pools/CompleterRule",
          "pools/ForkJoinScheduleRule",
          "pools/ParallelStreamRule",
          "pools/ThreadPoolWorkerRule",
          "pools/ThreadPoolQueueRule",
          "pools/ThreadPoolRule",
          "pools/ScheduledPoolRule",
          "pools/ThreadPerTaskRule",
          "futures/FutureTaskRule",
          "futures/CompletableFutureRule",
          "futures/StageSiteRule",
          "futures/HandOffRule",
          "barriers/CyclicBarrierRule",
          "barriers/PhaserRule",
          "locks/ReentrantNestingRule",
          "locks/ReadWriteNestingRule",
          "locks/ReentrantLockRule",
          "locks/ReadWriteLockRule",
          "locks/StampedLockRule",
          "locks/HandOverRule",
          "locks/ConditionRule",
          "locks/LatchRule",
          "locks/SemaphoreRule",
          "locks/AtomicUpdateRule");

  /** The others stand on these, so they cannot be left out. */
  private static final Set<String> ESSENTIAL =
      Set.of("thread", "park", "lock_blame", "network_settings", "late_settings");

  private final List<RuleClass> classes = new ArrayList<>();

  /** Reads the rules' class files. */
  public Rules() {
    for (String name : CLASSES) {
      classes.add(new RuleClass(ClassFiles.read(PACKAGE + name)));
    }
  }

  /** Returns the values of the label {@code rule}. */
  public List<String> names() {
    Set<String> names = new LinkedHashSet<>();
    for (RuleClass rule : classes) {
      names.add(rule.ruleName());
    }
    return List.copyOf(names);
  }

  /** Returns, for each rule whose construct this JDK has, whether the user wants it. */
  Map<String, Boolean> select(Predicate<String> wanted) {
    Map<String, Boolean> selected = new LinkedHashMap<>();
    for (RuleClass rule : classes) {
      if (rule.appliesTo(Fields.JDK)) {
        selected.put(
            rule.ruleName(), ESSENTIAL.contains(rule.ruleName()) || wanted.test(rule.ruleName()));
      }
    }
    return selected;
  }

  /** Returns why each rule cannot work that uses one of the classes which failed to initialize. */
  Map<String, String> brokenBy(Map<String, Throwable> failedClasses) {
    Map<String, String> broken = new LinkedHashMap<>();
    for (RuleClass rule : classes) {
      if (failedClasses.isEmpty() || !rule.appliesTo(Fields.JDK)) {
        continue;
      }
      for (String used : Preloader.closureOf(rule.internalName(), PACKAGE)) {
        Throwable failure = failedClasses.get(used);
        if (failure != null) {
          broken.putIfAbsent(rule.ruleName(), failure.toString());
        }
      }
    }
    return broken;
  }

  /** Returns the classes of the rules whose constructs this JDK lacks. */
  Set<String> inapplicableClasses() {
    Set<String> names = new HashSet<>();
    for (RuleClass rule : classes) {
      if (!rule.appliesTo(Fields.JDK)) {
        names.add(rule.internalName());
      }
    }
    return names;
  }

  List<Advice> advice(Map<String, Boolean> active, Set<Needs> needs) {
    List<Advice> advice = new ArrayList<>();
    for (RuleClass rule : classes) {
      if (rule.appliesTo(Fields.JDK) && active.getOrDefault(rule.ruleName(), false)) {
        advice.addAll(rule.advice(Fields.JDK, needs));
      }
    }
    return advice;
  }
}
