/** Barriers: their phases, their teams, and who keeps the others waiting. */
@NullMarked
package jompt.internal.model.barriers;

import org.jspecify.annotations.NullMarked;
