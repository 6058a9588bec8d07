/** The rules for futures: waiting for them, their failures, and who reads those. */
@NullMarked
package jompt.internal.rules.futures;

import org.jspecify.annotations.NullMarked;
