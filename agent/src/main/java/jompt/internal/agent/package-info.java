/** Starts and stops the agent, and wires the core to the tools. */
@NullMarked
package jompt.internal.agent;

import org.jspecify.annotations.NullMarked;
