/** Threads, and the stack of scopes that is each thread's state machine. */
@NullMarked
package jompt.internal.model.threads;

import org.jspecify.annotations.NullMarked;
