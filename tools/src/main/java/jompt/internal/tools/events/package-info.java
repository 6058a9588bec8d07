/** The {@code events} option: every callback, as JSON Lines. */
@NullMarked
package jompt.internal.tools.events;

import org.jspecify.annotations.NullMarked;
