/** Recognizes loops that only wait for another thread, by their bytecode. */
@NullMarked
package jompt.internal.weaving.spin;

import org.jspecify.annotations.NullMarked;
