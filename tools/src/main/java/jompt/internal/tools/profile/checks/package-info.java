/** The findings about speed: each is a threshold, and a sentence with the measured figure. */
@NullMarked
package jompt.internal.tools.profile.checks;

import org.jspecify.annotations.NullMarked;
