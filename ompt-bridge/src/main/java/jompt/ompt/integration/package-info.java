/**
 * Describes a library's pools and resources, so that they are watched as the JDK's are. Start at
 * {@link Integration}.
 */
@Experimental
@NullMarked
package jompt.ompt.integration;

import jompt.ompt.Experimental;
import org.jspecify.annotations.NullMarked;
