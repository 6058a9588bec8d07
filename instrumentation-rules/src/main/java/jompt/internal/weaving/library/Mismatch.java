package jompt.internal.weaving.library;

/** Says which part of a description a copy of its library lacks. */
final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1;

  Mismatch(String message) {
    super(message, null, false, false);
  }
}
