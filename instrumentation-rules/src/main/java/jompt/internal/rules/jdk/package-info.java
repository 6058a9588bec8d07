/**
 * Reads the JDK's private fields, so that no overridable method is called and no lock is taken. A
 * class here that does not fit the JDK fails to initialize, which switches off the rules that use
 * it.
 */
@NullMarked
package jompt.internal.rules.jdk;

import org.jspecify.annotations.NullMarked;
