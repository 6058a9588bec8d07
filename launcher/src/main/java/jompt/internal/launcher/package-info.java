/** The only code of the agent on the application's class path. It loads on Java 8. */
@NullMarked
package jompt.internal.launcher;

import org.jspecify.annotations.NullMarked;
