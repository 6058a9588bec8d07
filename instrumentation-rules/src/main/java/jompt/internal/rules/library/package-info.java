/** The hooks and readers of libraries, which descriptions configure. */
@NullMarked
package jompt.internal.rules.library;

import org.jspecify.annotations.NullMarked;
