package jompt.internal.weaving.library;

import jompt.internal.rules.library.LibraryHook;
import org.jspecify.annotations.Nullable;

/**
 * Where one hook is woven.
 *
 * @param call the call in the method, or null for the whole method
 * @param subject the operand at which the path to the pool or resource starts, or empty
 * @param item the operand at which the path to the task or unit starts, or empty
 */
record HookPoint(
    String method,
    String descriptor,
    ClassOutline.@Nullable Invocation call,
    String subject,
    String item,
    LibraryHook hook) {
  static final String THIS = "this";
  static final String RECEIVER = "receiver";
  static final String RESULT = "result";
  static final String ARGUMENT = "arg";
}
