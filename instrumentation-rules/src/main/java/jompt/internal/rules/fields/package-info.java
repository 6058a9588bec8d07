/** The one layer that reads the JDK's private fields. */
@NullMarked
package jompt.internal.rules.fields;

import org.jspecify.annotations.NullMarked;
