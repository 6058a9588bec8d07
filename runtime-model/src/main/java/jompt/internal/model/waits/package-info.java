/** A thread that waits or is idle, whatever for. */
@NullMarked
package jompt.internal.model.waits;

import org.jspecify.annotations.NullMarked;
