package jompt.internal.agent.cli.top;

import java.io.IOException;
import org.jline.utils.NonBlockingReader;

/** What a key press means. */
enum Key {
  NONE,
  UP,
  DOWN,
  OPEN,
  BACK,
  SORT,
  FINDINGS,
  QUIT;

  private static final int ESCAPE = 27;
  private static final int CONTROL_C = 3;
  private static final long MILLIS_WITHIN_A_SEQUENCE = 50;

  /** Waits for a key, and returns {@link #NONE} if none comes in time. */
  static Key read(NonBlockingReader keys, long millis) throws IOException {
    return switch (keys.read(millis)) {
      case 'k' -> UP;
      case 'j' -> DOWN;
      case '\r', '\n' -> OPEN;
      case 's' -> SORT;
      case 'f' -> FINDINGS;
      case 'q', CONTROL_C, NonBlockingReader.EOF -> QUIT;
      case ESCAPE -> afterEscape(keys);
      default -> NONE;
    };
  }

  private static Key afterEscape(NonBlockingReader keys) throws IOException {
    int introducer = keys.peek(MILLIS_WITHIN_A_SEQUENCE);
    if (introducer != '[' && introducer != 'O') {
      return BACK;
    }
    keys.read();
    return switch (keys.read(MILLIS_WITHIN_A_SEQUENCE)) {
      case 'A' -> UP;
      case 'B' -> DOWN;
      default -> NONE;
    };
  }
}
