package jompt.internal.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Optional;
import java.util.function.Consumer;
import jompt.internal.agent.control.ControlSession;
import jompt.internal.agent.options.Mode;
import jompt.internal.agent.options.Option;
import jompt.internal.agent.options.Options;
import jompt.internal.bridge.ClassOwners;
import org.jspecify.annotations.Nullable;

/** The life cycle: at most one {@link Session} at a time, until detach or exit. */
public final class Agent {
  /** The last of the JDK's ten slots, so that the application's own shutdown is watched too. */
  private static final int SHUTDOWN_SLOT = 9;

  private static boolean prepared;
  private static boolean hasShutdownHook;
  private static volatile @Nullable Session session;

  private Agent() {}

  /** Called by the launcher for {@code -javaagent}. */
  public static void premain(@Nullable String argument, Instrumentation instrumentation) {
    start(argument, instrumentation, /* isBeforeMain= */ true, Console::say);
  }

  /** Called by the launcher after an attach, by the command line or by any other tool. */
  public static void agentmain(@Nullable String argument, Instrumentation instrumentation) {
    if (argument == null || !argument.startsWith(ControlSession.PREFIX)) {
      start(argument, instrumentation, /* isBeforeMain= */ false, Console::say);
      return;
    }
    Privileged.run(
        () -> {
          try {
            prepare(instrumentation);
            String socket = argument.substring(ControlSession.PREFIX.length());
            ControlSession.open(socket, instrumentation, new RemoteControl(instrumentation));
          } catch (IOException | ReflectiveOperationException failure) {
            Console.say("cannot answer the command line: " + failure);
          }
        });
  }

  /**
   * Starts watching, unless the agent already does. Throws nothing.
   *
   * @param argument the options, as after {@code -javaagent:jompt.jar=}
   * @param messages gets what there is to say about starting; later warnings go to the console
   */
  public static synchronized void start(
      @Nullable String argument,
      Instrumentation instrumentation,
      boolean isBeforeMain,
      Consumer<String> messages) {
    Privileged.run(
        () -> {
          try {
            startOrThrow(argument, instrumentation, isBeforeMain, messages);
          } catch (Throwable failure) {
            if (prepared) {
              NetworkSettings.settle();
              LateSetting.settleAll();
            }
            messages.accept("not started: " + failure);
          }
        });
  }

  /** Returns the running session, if there is one. */
  public static Optional<Session> session() {
    return Optional.ofNullable(session);
  }

  /**
   * Finishes the tools, writes the reports, restores the classes and closes the port.
   *
   * @return false if the agent was not watching
   */
  public static synchronized boolean detach() {
    Session ending = session;
    if (ending == null) {
      return false;
    }
    session = null;
    NetworkSettings.settle();
    LateSetting.settleAll();
    Privileged.run(ending::detach);
    return true;
  }

  /**
   * Defines the boot classes, once. Until then, load no class that mentions {@code jompt.ompt}, the
   * model or the rules: the private loader would define a second copy.
   */
  public static synchronized void prepare(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    if (prepared) {
      return;
    }
    BootClasses.define(new JavaBase(instrumentation));
    prepared = true;
    ClassOwners.findClassesIn(instrumentation::getAllLoadedClasses);
    MainClass.find().ifPresent(ClassOwners::setMainClass);
  }

  private static void finishAtExit(Instrumentation instrumentation) {
    if (hasShutdownHook) {
      return;
    }
    try {
      new JavaBase(instrumentation).registerShutdownHook(SHUTDOWN_SLOT, Agent::exit);
    } catch (InternalError | IllegalArgumentException | IllegalStateException slotTaken) {
      Runtime.getRuntime().addShutdownHook(new Thread(Agent::exit, "jompt-shutdown"));
    }
    hasShutdownHook = true;
  }

  private static void startOrThrow(
      @Nullable String argument,
      Instrumentation instrumentation,
      boolean isBeforeMain,
      Consumer<String> messages)
      throws ReflectiveOperationException {
    Session running = session;
    if (running != null) {
      messages.accept("already " + running.describe() + "; the new options are ignored");
      return;
    }
    Options options = Options.read(argument, System.getProperties(), System.getenv(), messages);
    if (options.version()) {
      messages.accept("jompt " + PackedFiles.version());
    }
    if (options.help()) {
      messages.accept(Option.usage());
    }
    if (options.mode() == Mode.OFF) {
      messages.accept("mode=off: not watching");
      return;
    }
    prepare(instrumentation);
    finishAtExit(instrumentation);
    if (isBeforeMain) {
      NetworkSettings.keepOpen(instrumentation);
      LateSetting.keepAllOpen(instrumentation);
    }
    Session started = new Session(options, instrumentation, isBeforeMain, messages);
    session = started;
    messages.accept(started.describe());
  }

  private static void exit() {
    Session ending = session;
    if (ending != null) {
      Privileged.run(ending::exit);
    }
  }
}
