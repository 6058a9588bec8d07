package conformance.mapping;

import jompt.ompt.Ompt;
import jompt.ompt.StateInfo;
import jompt.ompt.TaskInfo;

/** Writes what the inquiries say about a thread into the event log, between its events. */
final class Probe {
  /** The first {@code control_tool} command that OpenMP leaves to tools. */
  static final int COMMAND = 64;

  private Probe() {}

  /** Logs words like {@code wait_lock @7 | #12 X- | #3 -E}, with the thread as the modifier. */
  static void log(Thread thread) {
    Ompt ompt = Ompt.get();
    StateInfo state = ompt.getState(thread);
    StringBuilder words = new StringBuilder(state.state().omptName());
    if (state.waitId() != null) {
      words.append(" @").append(state.waitId().value());
    }
    for (int level = 0; ompt.getTaskInfo(thread, level).isPresent(); level++) {
      TaskInfo info = ompt.getTaskInfo(thread, level).orElseThrow();
      words.append(" | #").append(info.task().id()).append(' ');
      words.append(info.exitFrameSet() ? 'X' : '-').append(info.enterFrameSet() ? 'E' : '-');
    }
    ompt.controlTool(COMMAND, Math.toIntExact(thread.getId()), words.toString());
  }
}
