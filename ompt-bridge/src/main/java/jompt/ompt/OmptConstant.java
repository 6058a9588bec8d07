package jompt.ompt;

import java.util.Locale;

/** An enum constant that has a counterpart in {@code omp-tools.h}, or extends one of its enums. */
public interface OmptConstant {
  /** Returns the constant's number in {@code omp-tools.h}. */
  int value();

  /** Returns the Java name, such as {@code WAIT_LOCK}. */
  String name();

  /** Returns OMPT's name without its prefix, such as {@code wait_lock}. */
  default String omptName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
