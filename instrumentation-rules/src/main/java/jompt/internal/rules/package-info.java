/**
 * One rule for each construct, and all that knows the JDK's internals. It lives in the boot class
 * loader, where the JDK's classes can call it.
 */
@NullMarked
package jompt.internal.rules;

import org.jspecify.annotations.NullMarked;
