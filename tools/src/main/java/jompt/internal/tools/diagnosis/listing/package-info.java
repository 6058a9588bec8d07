/** Every thread, grouped by stack. */
@NullMarked
package jompt.internal.tools.diagnosis.listing;

import org.jspecify.annotations.NullMarked;
