/** Finds a JVM and talks to the agent in it. */
@NullMarked
package jompt.internal.agent.cli.jvm;

import org.jspecify.annotations.NullMarked;
