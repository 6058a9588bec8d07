/**
 * Rewrites the application's call sites, in the modes that ask for it. It adds only straight-line
 * code, so a method's frames stay valid and no class needs to be looked up.
 */
@NullMarked
package jompt.internal.weaving.application;

import org.jspecify.annotations.NullMarked;
