package jompt.internal.weaving.spin;

import java.util.Set;

/**
 * A loop of one method.
 *
 * @param lines those at which a thread can only be in this loop
 * @param calls the names of the methods that it calls
 * @param isBlind whether it reads only plain fields, so that it may never see a write
 */
record Loop(String method, Set<Integer> lines, Set<String> calls, boolean isBlind) {
  /** Returns whether a frame is in it, given the name of the method above, or none. */
  boolean holds(StackTraceElement frame, String callee) {
    return method.equals(frame.getMethodName())
        && lines.contains(frame.getLineNumber())
        && (callee.isEmpty() || calls.contains(callee));
  }
}
