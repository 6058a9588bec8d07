/**
 * Reads the JDK's tasks and stages, and keeps their submissions. A class here that does not fit the
 * JDK fails to initialize, which switches off the rules that use it.
 */
@NullMarked
package jompt.internal.rules.tasks;

import org.jspecify.annotations.NullMarked;
