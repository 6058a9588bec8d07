/** Who waits for what, and who could end each wait. Start at {@link WaitInspector}. */
@Experimental
@NullMarked
package jompt.ompt.waits;

import jompt.ompt.Experimental;
import org.jspecify.annotations.NullMarked;
