package jompt.internal.rules.locks;

import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.resources.ResourceReader;
import jompt.internal.model.resources.ResourceRecord;
import jompt.internal.model.resources.ResourceWait;
import jompt.internal.model.resources.Resources;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.fields.Headers;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** A {@code Semaphore}: a resource whose units are all alike. Its synchronizer stands for it. */
@Rule(name = "semaphore", target = "java.util.concurrent.Semaphore")
public final class SemaphoreRule {
  private static final PrivateField PERMITS =
      PrivateField.concurrent("locks.AbstractQueuedSynchronizer", "state");

  private static final ResourceReader READER =
      new ResourceReader() {
        @Override
        public String kind() {
          return "semaphore";
        }

        @Override
        public long available(Object semaphore) {
          return Math.max(0, PERMITS.number(semaphore));
        }
      };

  private SemaphoreRule() {}

  @After(method = "<init>", needs = Needs.COUNTS)
  public static void created(
      ThreadRecord thread, @Field("sync") Object semaphore, @Arg(0) int permits) {
    thread.model.objects.created(semaphore);
    boolean getsRecord =
        thread.model.isOlderThanMain ? permits > 0 : thread.model.objects.hasRoomToSpare();
    ResourceRecord resource = getsRecord ? ResourceRecord.of(thread, semaphore, READER) : null;
    if (resource != null) {
      resource.setCapacity(Math.max(0, permits));
    }
  }

  @Before(in = Synchronizers.INT, method = Synchronizers.SLOW_PATH)
  public static @Nullable Scope awaits(ThreadRecord thread, @This Object semaphore) {
    if (!JdkLocks.SEMAPHORE.isInstance(semaphore)) {
      return null;
    }
    return thread.model.counts && resourceOf(thread, semaphore) != null
        ? Resources.beginTake(thread, semaphore, READER)
        : Waits.mayBlock(thread, ThreadState.WAIT_SEMAPHORE, semaphore);
  }

  @After(
      method = {"acquire/0", "acquireUninterruptibly/0"},
      needs = Needs.COUNTS)
  public static void acquiredOne(
      ThreadRecord thread, @Field("sync") Object semaphore, @Thrown @Nullable Throwable thrown) {
    took(thread, semaphore, thrown == null ? 1 : 0);
  }

  @After(
      method = {"acquire/1", "acquireUninterruptibly/1"},
      needs = Needs.COUNTS)
  public static void acquired(
      ThreadRecord thread,
      @Field("sync") Object semaphore,
      @Arg(0) int permits,
      @Thrown @Nullable Throwable thrown) {
    took(thread, semaphore, thrown == null ? permits : 0);
  }

  @After(
      method = {"tryAcquire/0", "tryAcquire/2"},
      needs = Needs.COUNTS)
  public static void triedOne(
      ThreadRecord thread, @Field("sync") Object semaphore, @Result boolean acquired) {
    took(thread, semaphore, acquired ? 1 : 0);
  }

  @After(
      method = {"tryAcquire/1", "tryAcquire/3"},
      needs = Needs.COUNTS)
  public static void tried(
      ThreadRecord thread,
      @Field("sync") Object semaphore,
      @Arg(0) int permits,
      @Result boolean acquired) {
    took(thread, semaphore, acquired ? permits : 0);
  }

  @After(method = "drainPermits", needs = Needs.COUNTS)
  public static void took(
      ThreadRecord thread, @Field("sync") Object semaphore, @Result int permits) {
    ResourceRecord resource = permits > 0 ? resourceOf(thread, semaphore) : null;
    if (resource != null) {
      Resources.took(thread, resource, null, permits);
    }
  }

  @Before(method = "release/0", needs = Needs.COUNTS)
  public static void releasesOne(ThreadRecord thread, @Field("sync") Object semaphore) {
    releases(thread, semaphore, 1);
  }

  @Before(method = "release/1", needs = Needs.COUNTS)
  public static void releases(
      ThreadRecord thread, @Field("sync") Object semaphore, @Arg(0) int permits) {
    ResourceRecord resource = permits > 0 ? resourceOf(thread, semaphore) : null;
    if (resource != null) {
      Resources.giveBackAlike(thread, resource, permits);
    }
  }

  /** Returns null for a semaphore that only carries signals, or that is part of another wait. */
  private static @Nullable ResourceRecord resourceOf(ThreadRecord thread, Object semaphore) {
    ResourceRecord resource =
        thread.top instanceof ResourceWait
            ? null
            : thread.model.isOlderThanMain
                ? knownResource(thread, semaphore)
                : ResourceRecord.of(thread, semaphore, READER);
    return resource == null || resource.isSignal() ? null : resource;
  }

  /**
   * A server may make a semaphore with no permits for each hand-over. An agent that has seen every
   * semaphore being made knows those by their having no record, which spares them one.
   */
  private static @Nullable ResourceRecord knownResource(ThreadRecord thread, Object semaphore) {
    ObjectRecord known =
        Headers.mayHaveHash(semaphore) ? thread.model.objects.find(thread, semaphore) : null;
    return known != null && known.part() instanceof ResourceRecord resource ? resource : null;
  }
}
