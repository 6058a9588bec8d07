/**
 * The annotations that rules are written with.
 *
 * <p>A hook is a public static method of a rule. The weaver calls it inside a try block, so nothing
 * that it throws reaches the application. A parameter of type {@code ThreadRecord} needs no
 * annotation: the hook then runs only on a watched thread, and whatever it calls causes no events.
 */
@NullMarked
package jompt.internal.rules.annotations;

import org.jspecify.annotations.NullMarked;
