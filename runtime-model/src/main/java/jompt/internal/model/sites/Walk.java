package jompt.internal.model.sites;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import jompt.internal.bridge.Dispatcher;
import jompt.internal.model.Platform;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * One walk over the current thread's stack. It takes the frames straight from their source, because
 * a stream's pipeline costs more.
 */
final class Walk implements Function<Stream<StackFrame>, List<Site>>, Consumer<StackFrame> {
  static final int NO_BOUNDARY = Integer.MAX_VALUE;

  /** Bounds a walk through a stack that is nearly all the JDK's. */
  private static final int MAX_FRAMES_WALKED = 512;

  private final List<Site> sites = new ArrayList<>(2);
  private final int limit;
  private final @Nullable Platform platform;
  private int boundariesToPass;
  private boolean inTool;
  private boolean atBoundary;

  Walk(int limit, @Nullable Platform platform, int boundariesToPass, boolean fromCallback) {
    this.limit = limit;
    this.platform = platform;
    this.boundariesToPass = boundariesToPass;
    this.inTool = fromCallback;
  }

  @Override
  public List<Site> apply(Stream<StackFrame> stream) {
    Spliterator<StackFrame> frames = stream.spliterator();
    int walked = 0;
    while (walked < MAX_FRAMES_WALKED
        && sites.size() < limit
        && !atBoundary
        && frames.tryAdvance(this)) {
      walked++;
    }
    return sites;
  }

  @Override
  public void accept(StackFrame frame) {
    Class<?> type = frame.getDeclaringClass();
    if (inTool) {
      inTool = type != Dispatcher.class;
    } else if (Stacks.isJdk(type)) {
      atBoundary =
          platform != null
              && boundariesToPass != NO_BOUNDARY
              && platform.isTaskBoundary(type.getName(), frame.getMethodName())
              && boundariesToPass-- == 0;
    } else if (!Stacks.isAgent(type.getName())) {
      sites.add(
          new Site(
              type.getName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber()));
    }
  }
}
