/** Turns the runtime's statistics into metrics when they are scraped. It needs no callback. */
@NullMarked
package jompt.internal.tools.metrics;

import org.jspecify.annotations.NullMarked;
