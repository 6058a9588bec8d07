/** The live view in a terminal. */
@NullMarked
package jompt.internal.agent.cli.top;

import org.jspecify.annotations.NullMarked;
