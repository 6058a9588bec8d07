/** The command line: {@code java -jar jompt.jar}. */
@NullMarked
package jompt.internal.agent.cli;

import org.jspecify.annotations.NullMarked;
