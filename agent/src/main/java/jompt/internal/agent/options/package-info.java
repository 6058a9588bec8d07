/** Reads the options from the argument, system properties, the environment and a file. */
@NullMarked
package jompt.internal.agent.options;

import org.jspecify.annotations.NullMarked;
