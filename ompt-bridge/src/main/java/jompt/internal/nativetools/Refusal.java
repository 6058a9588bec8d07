package jompt.internal.nativetools;

/** Why a native tool is not started, worded for the user. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason);
  }
}
