/**
 * Weaves calls of the rules' hooks into the JDK's classes, with the ASM layer of Byte Buddy. Its
 * {@code Advice} would do the same, but takes as long to start as Flight Recorder does.
 */
@NullMarked
package jompt.internal.weaving.jdk;

import org.jspecify.annotations.NullMarked;
