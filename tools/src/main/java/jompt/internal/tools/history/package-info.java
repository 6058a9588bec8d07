/** The recent past, as differences that add up to any range of it. */
@NullMarked
package jompt.internal.tools.history;

import org.jspecify.annotations.NullMarked;
