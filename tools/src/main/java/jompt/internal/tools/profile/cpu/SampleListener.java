package jompt.internal.tools.profile.cpu;

import java.util.Optional;
import jompt.ompt.OmptThread;

/** Whoever times every task. It is called on the sampler's thread. */
public interface SampleListener {
  /** Returns the thread that started the agent, until the application is known to run on it. */
  Optional<Thread> startingThread();

  /** Says that what that thread has done so far is the JVM's and the agent's start. */
  void stillStarting();

  /** Says that the application's code now runs on that thread. */
  void applicationRuns();

  /**
   * Says where a thread has spent the CPU time since its last sample. Equal paths are mostly one
   * object.
   */
  void sampled(OmptThread thread, CallPath path, Company company, long nanos);
}
