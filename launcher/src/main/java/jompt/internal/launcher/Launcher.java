package jompt.internal.launcher;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** The jar's three entry points. Each hands over to a class in the private loader. */
public final class Launcher {
  private static final int OLDEST_JAVA = 17;
  private static final String AGENT = "jompt.internal.agent.Agent";
  private static final String COMMAND_LINE = "jompt.internal.agent.cli.Main";

  /** Made once, so that attaching again and again piles nothing up. */
  private static @Nullable ClassLoader loader;

  private Launcher() {}

  /** Starts the agent for {@code -javaagent}. */
  public static void premain(@Nullable String argument, Instrumentation instrumentation) {
    runAgent("premain", argument, instrumentation);
  }

  /** Starts the agent in a JVM that is already running. */
  public static void agentmain(@Nullable String argument, Instrumentation instrumentation) {
    runAgent("agentmain", argument, instrumentation);
  }

  /** Runs the command line. */
  public static void main(String[] arguments) throws Exception {
    if (refusesOldJava()) {
      System.exit(2);
    }
    System.setProperty("jompt.jar", jar().getPath());
    loader()
        .loadClass(COMMAND_LINE)
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  /** Throws nothing: an exception from {@code premain} aborts the JVM. */
  private static void runAgent(
      String entry, @Nullable String argument, Instrumentation instrumentation) {
    try {
      if (!refusesOldJava()) {
        loader()
            .loadClass(AGENT)
            .getMethod(entry, String.class, Instrumentation.class)
            .invoke(null, argument, instrumentation);
      }
    } catch (SecurityException denied) {
      say(
          "not started: the security policy forbids it. Add: grant codeBase \"file:/path/to/jompt.jar\""
              + " { permission java.security.AllPermission; };");
    } catch (InvocationTargetException failure) {
      say("not started: " + failure.getCause());
    } catch (Throwable failure) {
      say("not started: " + failure);
    }
  }

  private static boolean refusesOldJava() {
    String version = System.getProperty("java.specification.version");
    boolean old = version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JAVA;
    if (old) {
      say("not started: it needs Java " + OLDEST_JAVA + " or later, and this is Java " + version);
    }
    return old;
  }

  private static synchronized ClassLoader loader() throws IOException, URISyntaxException {
    if (loader == null) {
      loader = new PrivateLoader(jar());
    }
    return loader;
  }

  private static File jar() throws URISyntaxException {
    return new File(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static void say(String message) {
    System.err.println("[jompt] " + message);
  }
}
