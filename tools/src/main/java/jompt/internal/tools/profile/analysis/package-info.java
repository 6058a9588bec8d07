/** Puts the timing of tasks, the samples of CPU time and the checks together. */
@NullMarked
package jompt.internal.tools.profile.analysis;

import org.jspecify.annotations.NullMarked;
