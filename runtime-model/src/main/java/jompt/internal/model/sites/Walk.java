package jompt.internal.model.sites;

import java.io.Closeable;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterator;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.bridge.ClassOwners;
import jompt.internal.bridge.Dispatcher;
import jompt.ompt.Frames;
import jompt.ompt.Frames.Owner;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * One walk over the current thread's stack. It takes the frames straight from their source, because
 * a stream's pipeline costs more, and asks only those that it keeps for their names.
 */
final class Walk implements Function<Stream<StackFrame>, List<Site>>, Consumer<StackFrame> {
  static final int NO_BOUNDARY = Integer.MAX_VALUE;

  /** Which frame a walk's result starts with. */
  enum Start {
    /** The first outside the JDK. */
    NEAREST,
    /** The first outside the JDK that does more than wrap a lock or construct the new object. */
    CREATOR,
    /** The application's. */
    APPLICATION
  }

  private final List<StackFrame> kept = new ArrayList<>(4);
  private final Start start;
  private final int limit;
  private Owner ownerOfFirst = Owner.RUNTIME;
  private @Nullable Object created;
  private @Nullable BiPredicate<String, String> isTaskBoundary;
  private int boundariesToPass = NO_BOUNDARY;
  private boolean inTool;
  private boolean atBoundary;

  Walk(Start start, int limit) {
    this.start = start;
    this.limit = limit;
  }

  /** Leaves out the frames of the tool whose callback is running. */
  Walk beneathCallback(boolean isInCallback) {
    inTool = isInCallback;
    return this;
  }

  Walk creating(Object object) {
    created = object;
    return this;
  }

  /** Ends at the place where a pool calls a task, once so many of those have been passed. */
  Walk endingAt(BiPredicate<String, String> boundary, int toPass) {
    isTaskBoundary = boundary;
    boundariesToPass = toPass;
    return this;
  }

  @Override
  public List<Site> apply(Stream<StackFrame> stream) {
    Spliterator<StackFrame> frames = stream.spliterator();
    int walked = 0;
    while (walked < KnownWalks.MAX_FRAMES && !isDone() && frames.tryAdvance(this)) {
      walked++;
    }
    List<Site> sites = new ArrayList<>(kept.size());
    for (StackFrame frame : kept) {
      sites.add(
          Site.of(
              frame.getClassName(),
              frame.getMethodName(),
              frame.getFileName(),
              frame.getLineNumber()));
    }
    return List.copyOf(sites);
  }

  /** Adds to a stack's fingerprint all else that this walk's result depends on. */
  @SuppressWarnings("EnumOrdinal") // The number never leaves this JVM.
  long mixInto(long fingerprint) {
    long shape = ((long) boundariesToPass << 32) + (limit << 3) + (start.ordinal() << 1);
    return KnownWalks.mix(
        KnownWalks.mix(fingerprint, shape + (inTool ? 1 : 0)),
        created == null ? 0 : created.getClass().getName().hashCode());
  }

  private boolean isDone() {
    return atBoundary || (kept.size() == limit && ownerOfFirst == Owner.APPLICATION);
  }

  /** Inlined into the JDK's walker, it would keep the optimizing compiler busy for a long time. */
  @Override
  @DontInline
  public void accept(StackFrame frame) {
    Class<?> type = frame.getDeclaringClass();
    if (inTool) {
      inTool = type != Dispatcher.class;
      return;
    }
    Owner owner = Frames.ownerOf(type);
    if (owner == Owner.RUNTIME) {
      atBoundary =
          isTaskBoundary != null
              && boundariesToPass != NO_BOUNDARY
              && isTaskBoundary.test(type.getName(), frame.getMethodName())
              && boundariesToPass-- == 0;
      return;
    }
    Owner rank = ownerOfFirst == Owner.APPLICATION ? owner : rankOf(frame, owner);
    if (rank.compareTo(ownerOfFirst) < 0) {
      ownerOfFirst = rank;
      kept.clear();
    }
    if (kept.size() < limit) {
      kept.add(frame);
    }
  }

  /** Returns how good a start a frame would be. The application's is the best. */
  @DontInline
  private Owner rankOf(StackFrame frame, Owner owner) {
    if (start == Start.NEAREST) {
      return Owner.APPLICATION;
    }
    if (wrapsLock(frame, owner) || constructsCreated(frame)) {
      return Owner.MACHINERY;
    }
    if (start == Start.CREATOR && !(created instanceof Executor)) {
      return Owner.APPLICATION;
    }
    return owner == Owner.APPLICATION && onlyLaunches(frame.getDeclaringClass())
        ? Owner.MACHINERY
        : owner;
  }

  /**
   * A main class that cannot see the code above it has only made its class loader and started it.
   */
  private boolean onlyLaunches(Class<?> type) {
    return ownerOfFirst == Owner.LIBRARY
        && kept.get(0).getDeclaringClass().getClassLoader() != type.getClassLoader()
        && ClassOwners.isApplicationsOnlyByMain(type);
  }

  /** A lock of the application's own making, or a guard that try-with-resources closes. */
  private boolean wrapsLock(StackFrame frame, Owner owner) {
    Class<?> type = frame.getDeclaringClass();
    if (Lock.class.isAssignableFrom(type) || ReadWriteLock.class.isAssignableFrom(type)) {
      return true;
    }
    if (!AutoCloseable.class.isAssignableFrom(type) || Closeable.class.isAssignableFrom(type)) {
      return false;
    }
    return start == Start.CREATOR
        ? owner != Owner.APPLICATION && frame.getMethodName().equals("<init>")
        : frame.getMethodName().equals("close");
  }

  private boolean constructsCreated(StackFrame frame) {
    return frame.getDeclaringClass().isInstance(created) && frame.getMethodName().equals("<init>");
  }
}
