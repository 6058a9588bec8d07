/** Explains hangs from snapshots of who waits for what. */
@NullMarked
package jompt.internal.tools.diagnosis.hangs;

import org.jspecify.annotations.NullMarked;
