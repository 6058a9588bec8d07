/**
 * Counters that each thread keeps for itself, and the clocks and samplers that make them cheap.
 *
 * <h2>Sampling</h2>
 *
 * Reading the clock costs more than a tiny task, so not every event is timed. Counts stay exact all
 * the same, and three parts together keep the times right.
 *
 * <ol>
 *   <li>A {@link Sampler} chooses the events that are timed: all of them while they are sparse, and
 *       about one in 50 microseconds while they are dense. A wait is always timed from the moment
 *       when it blocks.
 *   <li>Every other event reads the coarse {@link Clock}, which is a field that the agent's thread
 *       advances. For most events no coarse time passes, and for a few a whole tick does. The sum
 *       of these is right on average, so it is what a histogram's sum is made of.
 *   <li>An untimed event still needs a bucket. One that has lasted two ticks or more is filed by
 *       its coarse time, so no long event is missed. A shorter one goes into the bucket of a recent
 *       timed event of its {@link Cell}.
 * </ol>
 */
@NullMarked
package jompt.internal.model.counters;

import org.jspecify.annotations.NullMarked;
