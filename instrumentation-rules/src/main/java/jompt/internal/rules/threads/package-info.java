/** The rules for a thread's life, and for the ways in which it blocks by itself. */
@NullMarked
package jompt.internal.rules.threads;

import org.jspecify.annotations.NullMarked;
