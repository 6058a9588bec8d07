/** Makes the application's text safe to keep and to print. */
@NullMarked
package jompt.internal.tools.text;

import org.jspecify.annotations.NullMarked;
