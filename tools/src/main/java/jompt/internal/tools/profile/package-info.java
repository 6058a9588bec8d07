/** Finds out why a parallel program is slow. */
@NullMarked
package jompt.internal.tools.profile;

import org.jspecify.annotations.NullMarked;
