/** A timeline of every thread, in Perfetto's TrackEvent format. */
@NullMarked
package jompt.internal.tools.trace;

import org.jspecify.annotations.NullMarked;
