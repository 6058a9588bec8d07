/**
 * The doctor as a tool: its callbacks and its thread. This package is loaded at start, so the
 * checks live apart, in {@code jompt.internal.tools.diagnosis}.
 */
@NullMarked
package jompt.internal.tools.doctor;

import org.jspecify.annotations.NullMarked;
