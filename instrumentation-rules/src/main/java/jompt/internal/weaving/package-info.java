/** Starts and stops the watching of a JVM. It lives in the agent's private class loader. */
@NullMarked
package jompt.internal.weaving;

import org.jspecify.annotations.NullMarked;
