/**
 * Finds places in the application's code: by walking the stack, or as constants of rewritten calls.
 */
@NullMarked
package jompt.internal.model.sites;

import org.jspecify.annotations.NullMarked;
