/** Parallel regions, their members, and the worksharing inside them. */
@NullMarked
package jompt.internal.model.teams;

import org.jspecify.annotations.NullMarked;
