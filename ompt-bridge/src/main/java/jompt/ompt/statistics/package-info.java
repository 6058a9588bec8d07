/** The answer of {@link jompt.ompt.Ompt#statistics}: counters that cost no callback. */
@Experimental
@NullMarked
package jompt.ompt.statistics;

import jompt.ompt.Experimental;
import org.jspecify.annotations.NullMarked;
