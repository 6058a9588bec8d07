/** Says whether one saved report is worse than another. It reads files, and needs no agent. */
@NullMarked
package jompt.internal.tools.compare;

import org.jspecify.annotations.NullMarked;
