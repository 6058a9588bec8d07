package jompt.internal.rules.platform;

import java.util.Arrays;
import java.util.List;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * An exception's class, message and stack, read from its fields. Its own methods may be the
 * application's, and {@code getStackTrace} takes its monitor. The stack is handed to a stand-in of
 * the JDK's class, which decodes it later and on another thread.
 */
final class CopiedException implements ExceptionCopy {
  private static final int MAX_MESSAGE = 200;
  private static final int MAX_FRAMES = 16;
  private static final String THROWABLE = "java.lang.Throwable";
  private static final PrivateField MESSAGE = PrivateField.of(THROWABLE, "detailMessage");
  private static final List<PrivateField> STACK =
      List.of(
          PrivateField.of(THROWABLE, "backtrace"),
          PrivateField.of(THROWABLE, "depth"),
          PrivateField.of(THROWABLE, "stackTrace"));

  private final String type;
  private final @Nullable String message;
  private volatile @Nullable Throwable standIn;
  private volatile List<Site> frames = List.of();

  CopiedException(Throwable exception) {
    type = exception.getClass().getName();
    message = MESSAGE.find(exception) instanceof String text ? cut(text) : null;
    Throwable copy = new StandIn();
    for (PrivateField field : STACK) {
      if (!field.exists()) {
        return;
      }
      field.copy(exception, copy);
    }
    standIn = copy;
  }

  private static String cut(String text) {
    return text.length() <= MAX_MESSAGE
        ? text
        : text.substring(
                0,
                Character.isHighSurrogate(text.charAt(MAX_MESSAGE - 1))
                    ? MAX_MESSAGE - 1
                    : MAX_MESSAGE)
            + "...";
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public @Nullable String message() {
    return message;
  }

  @Override
  public List<Site> frames() {
    Throwable undecoded = standIn;
    if (undecoded != null) {
      frames =
          Frames.outsideRuntime(Arrays.asList(undecoded.getStackTrace())).stream()
              .limit(MAX_FRAMES)
              .toList();
      standIn = null;
    }
    return frames;
  }

  private static final class StandIn extends Throwable {
    private static final long serialVersionUID = 1;

    StandIn() {
      super(null, null, false, false);
    }
  }
}
