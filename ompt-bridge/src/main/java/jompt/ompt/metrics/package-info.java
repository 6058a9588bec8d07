/** The metrics that the agent serves, as plain data for any monitoring library. */
@Experimental
@NullMarked
package jompt.ompt.metrics;

import jompt.ompt.Experimental;
import org.jspecify.annotations.NullMarked;
