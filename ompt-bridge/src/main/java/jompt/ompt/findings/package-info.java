/** What jompt has diagnosed. Start at {@link Finding#readAll}. */
@Experimental
@NullMarked
package jompt.ompt.findings;

import jompt.ompt.Experimental;
import org.jspecify.annotations.NullMarked;
