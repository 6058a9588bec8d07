/** Runs C tools that were written for OpenMP's OMPT. The other half is in {@code src/main/c}. */
@NullMarked
package jompt.internal.nativetools;

import org.jspecify.annotations.NullMarked;
