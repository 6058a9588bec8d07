/** Follows waiting from thread to thread, to the code at which it ends. */
@NullMarked
package jompt.internal.tools.bottleneck;

import org.jspecify.annotations.NullMarked;
