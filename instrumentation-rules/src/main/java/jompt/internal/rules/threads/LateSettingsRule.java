package jompt.internal.rules.threads;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Rule;
import org.jspecify.annotations.Nullable;

/**
 * Tells the agent when the application does what would have made the JDK read a setting, had the
 * agent not made it do so earlier.
 */
@Rule(name = "late_settings", target = "java.security.Security")
public final class LateSettingsRule {
  // Who is told of each kind of use, if anyone is.
  public static volatile @Nullable Runnable ofSecurity;
  public static volatile @Nullable Runnable ofProcesses;
  public static volatile @Nullable Runnable ofBuffers;
  public static volatile @Nullable Runnable ofExceptions;

  private LateSettingsRule() {}

  @Before(method = {"getProperty", "setProperty"})
  @Before(
      in = "sun.security.jca.Providers",
      method = {"getProviderList", "getFullProviderList"})
  public static void usesSecurity(ThreadRecord thread) {
    tell(ofSecurity);
  }

  @Before(in = "java.lang.ProcessImpl", method = "start")
  public static void startsProcess(ThreadRecord thread) {
    tell(ofProcesses);
  }

  @ForceInline
  public static boolean areBuffersSettled() {
    return ofBuffers == null;
  }

  @Before(in = "sun.nio.ch.Util", method = "getTemporaryDirectBuffer", unless = "areBuffersSettled")
  public static void usesBuffer(ThreadRecord thread) {
    tell(ofBuffers);
    ofBuffers = null;
  }

  static void tell(@Nullable Runnable listener) {
    if (listener != null) {
      listener.run();
    }
  }
}
