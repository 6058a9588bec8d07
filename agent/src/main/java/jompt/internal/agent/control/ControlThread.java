package jompt.internal.agent.control;

import jompt.ompt.Ompt;

/**
 * A thread of the control channel. It ignores interrupts: an application may interrupt every thread
 * that it finds, which would close the channel that this one is blocked on.
 */
final class ControlThread extends Thread {
  ControlThread(String name, Runnable body) {
    super(null, body, name, 0, false);
    setDaemon(true);
    // The application's own handler might take a failure of ours as a reason to exit.
    setUncaughtExceptionHandler((thread, failure) -> {});
    setContextClassLoader(ControlThread.class.getClassLoader());
  }

  /** Starts it from a thread that is not watched, so that it is not watched either. */
  void startUnwatched(Ompt ompt) {
    ompt.newUnwatchedThread(getName(), this::start).start();
  }

  @Override
  public void interrupt() {}
}
