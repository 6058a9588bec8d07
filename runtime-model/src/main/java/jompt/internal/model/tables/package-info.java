/** Bounded, lock-free tables. The JDK's own maps lock their bins, so hooks may not use them. */
@NullMarked
package jompt.internal.model.tables;

import org.jspecify.annotations.NullMarked;
