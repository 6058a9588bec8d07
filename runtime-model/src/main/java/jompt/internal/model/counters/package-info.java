/** Counters that each thread keeps for itself, and the clocks and samplers that make them cheap. */
@NullMarked
package jompt.internal.model.counters;

import org.jspecify.annotations.NullMarked;
