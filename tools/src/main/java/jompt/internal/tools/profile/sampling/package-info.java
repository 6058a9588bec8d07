/** Looks at the threads now and then, for the report's timeline and flame graph. */
@NullMarked
package jompt.internal.tools.profile.sampling;

import org.jspecify.annotations.NullMarked;
