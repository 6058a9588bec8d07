/** The rules for barriers. */
@NullMarked
package jompt.internal.rules.barriers;

import org.jspecify.annotations.NullMarked;
