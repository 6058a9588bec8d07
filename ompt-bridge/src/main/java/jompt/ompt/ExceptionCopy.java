package jompt.ompt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of an exception. It keeps neither the exception nor its causes alive, and none of
 * their methods was called to make it.
 */
@Experimental
public interface ExceptionCopy {
  /** Returns the name of its class. */
  String type();

  /** Returns the start of the message that it was made with. That is the application's data. */
  @Nullable String message();

  /** Returns its first frames outside the JDK, innermost first. Do not call it in a callback. */
  List<Site> frames();
}
