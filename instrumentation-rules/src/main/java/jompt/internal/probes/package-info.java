/** Slow looks at the JVM, for the agent's own threads: stacks, monitors and class files. */
@NullMarked
package jompt.internal.probes;

import org.jspecify.annotations.NullMarked;
