/** Locks and conditions: their contention and its blame always, their every use on demand. */
@NullMarked
package jompt.internal.model.locks;

import org.jspecify.annotations.NullMarked;
