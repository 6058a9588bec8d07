/** The text that several commands print. */
@NullMarked
package jompt.internal.agent.cli.text;

import org.jspecify.annotations.NullMarked;
