/**
 * The channel between the command line and the agent: a Unix socket in a folder that only the JVM's
 * user can enter. A watched JVM listens on one. Any other is told of the command line's, through
 * the JVM's attach mechanism, and connects back.
 */
@NullMarked
package jompt.internal.agent.control;

import org.jspecify.annotations.NullMarked;
