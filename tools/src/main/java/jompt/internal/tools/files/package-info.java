/** Writes jompt's files without harm to the user's, or to another JVM's. */
@NullMarked
package jompt.internal.tools.files;

import org.jspecify.annotations.NullMarked;
