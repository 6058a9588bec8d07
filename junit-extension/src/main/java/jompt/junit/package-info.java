/** A JUnit extension that makes a hung test explain itself. */
@NullMarked
package jompt.junit;

import org.jspecify.annotations.NullMarked;
