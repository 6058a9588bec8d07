/** What the agent's own thread does for the model, while it runs and when it stops. */
@NullMarked
package jompt.internal.model.upkeep;

import org.jspecify.annotations.NullMarked;
