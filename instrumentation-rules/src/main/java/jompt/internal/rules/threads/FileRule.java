package jompt.internal.rules.threads;

import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Rule;
import org.jspecify.annotations.Nullable;

/**
 * Calls on files, pipes and the standard streams. Most return at once, so they get no scope: they
 * only leave a mark, which a sample takes for a wait.
 */
@Rule(name = "file", target = "java.io.FileInputStream")
public final class FileRule {
  private FileRule() {}

  /** It takes no record: a thread that only prints has not met a modelled construct. */
  @Before(method = "read")
  @Before(in = "java.io.FileOutputStream", method = "write")
  @Before(
      in = "java.io.RandomAccessFile",
      method = {"read", "write"})
  @Before(
      in = "sun.nio.ch.FileChannelImpl",
      method = {"read", "write", "force"})
  public static @Nullable ThreadRecord calls() {
    ThreadRecord thread = Hooks.find();
    if (thread == null || thread.inFileCall) {
      return null;
    }
    thread.inFileCall = true;
    return thread;
  }

  @After(of = "calls")
  public static void returns(@Entered ThreadRecord thread) {
    thread.inFileCall = false;
  }
}
