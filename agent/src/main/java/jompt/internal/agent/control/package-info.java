/**
 * The channel between the command line and the agent. The command line listens on a Unix socket in
 * a folder that only its user can enter, and names it through the JVM's attach mechanism; the agent
 * connects back. So the agent listens on nothing, and the JVM's own check of the user guards it.
 */
@NullMarked
package jompt.internal.agent.control;

import org.jspecify.annotations.NullMarked;
