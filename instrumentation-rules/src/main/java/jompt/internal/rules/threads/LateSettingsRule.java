package jompt.internal.rules.threads;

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

  private static void tell(@Nullable Runnable listener) {
    if (listener != null) {
      listener.run();
    }
  }
}
