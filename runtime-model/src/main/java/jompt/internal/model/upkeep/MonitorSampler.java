package jompt.internal.model.upkeep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import jompt.internal.model.base.Probes;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Ledger;
import jompt.internal.model.counters.Series;
import jompt.internal.model.inquiry.States;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * Counts the waiting for {@code synchronized} as a lock's is counted. The JVM has no hook for it,
 * so this works from the threads that a sample finds blocked.
 *
 * <p>The JVM tells which monitor a platform thread waits for, and who holds it. Finding the
 * holder's line pauses all threads, so waiting builds up until a look is affordable and finds the
 * holder. Of a virtual thread only the stack is known: its monitor is taken to be its method's, and
 * the holder to be a thread that is in that method and not blocked.
 */
final class MonitorSampler {
  /** Less waiting than this, in all, is not worth loading the JVM's management classes for. */
  private static final long NANOS_BEFORE_FIRST_LOOK = 100_000_000;

  private static final int PLATFORM_WAITERS_PER_SAMPLE = 32;
  private static final int VIRTUAL_STACKS_PER_SAMPLE = 2;
  private static final int MAX_REMEMBERED = 256;
  private static final long NANOS_BETWEEN_LOOKS = 50_000_000;
  private static final long LONGEST_UNBLAMED_NANOS = 1_000_000_000;

  private final Model model;
  private final Ledger ledger;

  /** By the monitor's hash or, for virtual threads, by the site. */
  private final Map<Object, Account> accounts = new HashMap<>();

  private final Map<ThreadRecord, Waiter> waiters = new HashMap<>();
  private long nanosSeen;

  private static final class Account {
    final Site site;
    List<Site> waiter;
    List<Site> holder = List.of();
    long unblamed;
    long lastLook = -NANOS_BETWEEN_LOOKS;
    long lastBlamed;
    double waiting;

    Account(Site site, List<Site> waiter, long now) {
      this.site = site;
      this.waiter = waiter;
      this.lastBlamed = now;
    }
  }

  private record Waiter(Account account, long number, long since) {}

  MonitorSampler(Model model, Ledger ledger) {
    this.model = model;
    this.ledger = ledger;
  }

  /**
   * Takes each blocked thread to have waited for {@code nanos}.
   *
   * @return how many of them wait for each monitor
   */
  Map<Series, Integer> sample(List<ThreadRecord> blocked, List<ThreadRecord> others, long nanos) {
    long now = model.clock.now();
    nanosSeen += nanos * blocked.size();
    if (nanosSeen < NANOS_BEFORE_FIRST_LOOK || (blocked.isEmpty() && waiters.isEmpty())) {
      return Map.of();
    }
    accounts.values().forEach(account -> account.waiting = 0);
    for (boolean virtual : List.of(false, true)) {
      List<ThreadRecord> kind = shuffled(blocked, virtual);
      int looks =
          Math.min(kind.size(), virtual ? VIRTUAL_STACKS_PER_SAMPLE : PLATFORM_WAITERS_PER_SAMPLE);
      for (ThreadRecord thread : kind.subList(0, looks)) {
        look(thread, (double) kind.size() / looks, others, nanos, now);
      }
    }
    waiters.entrySet().removeIf(entry -> endsUnlessBlocked(entry.getKey(), entry.getValue(), now));
    Map<Series, Integer> waiting = new HashMap<>();
    for (Account account : accounts.values()) {
      if (account.waiting > 0) {
        waiting.merge(seriesOf(account), (int) Math.round(account.waiting), Integer::sum);
      }
      if (account.waiting == 0 || now - account.lastBlamed > LONGEST_UNBLAMED_NANOS) {
        blame(account, now);
      }
    }
    if (accounts.size() >= MAX_REMEMBERED) {
      accounts.values().removeIf(account -> account.waiting == 0);
    }
    return waiting;
  }

  /** Looks at one blocked thread, which stands for {@code weight} of them. */
  private void look(
      ThreadRecord thread, double weight, List<ThreadRecord> others, long nanos, long now) {
    Probes.MonitorWait wait = thread.virtual ? null : model.probes.monitorAwaitedBy(thread.thread);
    Account account = wait == null ? null : accounts.get(wait.monitor());
    if (account == null && (wait != null || thread.virtual)) {
      account = open(thread, wait, now);
    }
    if (account == null) {
      return;
    }
    long number = wait == null ? thread.moves() : wait.number();
    Waiter before = waiters.get(thread);
    if (before != null && before.number != number) {
      end(before, now);
    }
    if (before == null ? waiters.size() < MAX_REMEMBERED : before.number != number) {
      waiters.put(thread, new Waiter(account, number, now - nanos / 2));
    }
    long waited = Math.round(weight * nanos);
    account.waiting += weight;
    account.unblamed += waited;
    if (now - account.lastLook >= NANOS_BETWEEN_LOOKS) {
      findParties(account, thread, wait, others, now);
    }
    ledger.cell(seriesOf(account)).addChance(Layout.TIME, waited);
    file(Series.Kind.WAITER, account, account.waiter, waited);
  }

  /** A monitor is named by where it was first seen to be waited for. */
  private @Nullable Account open(ThreadRecord thread, Probes.@Nullable MonitorWait wait, long now) {
    List<StackTraceElement> stack =
        model.probes.mayReadStack(true) ? stackIfStillBlocked(thread) : List.of();
    List<Site> frames = Frames.outsideRuntime(stack);
    if (frames.isEmpty()) {
      return null;
    }
    return accounts.computeIfAbsent(
        wait == null ? frames.get(0) : wait.monitor(),
        key -> new Account(frames.get(0), Stacks.fromApplication(stack), now));
  }

  private void findParties(
      Account account,
      ThreadRecord waiter,
      Probes.@Nullable MonitorWait wait,
      List<ThreadRecord> others,
      long now) {
    account.lastLook = now;
    List<Site> holder =
        wait == null ? List.of() : Stacks.fromApplication(model.probes.stackOfOwner(wait));
    if (holder.isEmpty()) {
      holder = virtualHolderAt(account.site, others);
    }
    if (!holder.isEmpty()) {
      account.holder = holder;
      blame(account, now);
    }
    List<Site> frames =
        model.probes.mayReadStack(false)
            ? Stacks.fromApplication(stackIfStillBlocked(waiter))
            : List.of();
    account.waiter = frames.isEmpty() ? account.waiter : frames;
  }

  private List<Site> virtualHolderAt(Site site, List<ThreadRecord> others) {
    List<ThreadRecord> candidates = shuffled(others, true);
    for (ThreadRecord thread :
        candidates.subList(0, Math.min(candidates.size(), 2 * VIRTUAL_STACKS_PER_SAMPLE))) {
      List<StackTraceElement> stack = model.probes.stackOf(thread.thread);
      for (int i = 0; i < stack.size() && !States.isAtMonitor(thread); i++) {
        if (stack.get(i).getClassName().equals(site.className())
            && stack.get(i).getMethodName().equals(site.methodName())) {
          return Stacks.fromApplication(stack.subList(i, stack.size()));
        }
      }
    }
    return List.of();
  }

  private List<StackTraceElement> stackIfStillBlocked(ThreadRecord thread) {
    List<StackTraceElement> stack = model.probes.stackOf(thread.thread);
    return States.isAtMonitor(thread) ? stack : List.of();
  }

  /** Puts what has built up on the holder that was last found. */
  private void blame(Account account, long now) {
    if (!account.holder.isEmpty() && account.unblamed > 0) {
      file(Series.Kind.HOLDER, account, account.holder, account.unblamed);
      account.unblamed = 0;
    }
    account.lastBlamed = now;
  }

  private boolean endsUnlessBlocked(ThreadRecord thread, Waiter waiter, long now) {
    boolean hasEnded = !States.isAtMonitor(thread);
    if (hasEnded) {
      end(waiter, now);
    }
    return hasEnded;
  }

  private void end(Waiter waiter, long now) {
    ledger.cell(seriesOf(waiter.account)).addLength(Layout.TIME, now - waiter.since);
  }

  private void file(Series.Kind kind, Account account, List<Site> frames, long nanos) {
    ledger.cell(model.catalog.get(kind, seriesOf(account), "", frames)).counts[Layout.NANOS] +=
        nanos;
  }

  private Series seriesOf(Account account) {
    return model.catalog.get(Series.Kind.MONITOR, null, "", account.site);
  }

  private static List<ThreadRecord> shuffled(List<ThreadRecord> threads, boolean virtual) {
    List<ThreadRecord> kind = new ArrayList<>(threads);
    kind.removeIf(thread -> thread.virtual != virtual);
    Collections.shuffle(kind, ThreadLocalRandom.current());
    return kind;
  }
}
