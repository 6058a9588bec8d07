/** Builds the one jar. It runs in the build, and is left out of that jar. */
@NullMarked
package jompt.internal.packaging;

import org.jspecify.annotations.NullMarked;
