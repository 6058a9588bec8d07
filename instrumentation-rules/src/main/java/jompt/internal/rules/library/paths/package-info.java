/**
 * Reads the fields of a library's objects, along paths that were checked against its class files.
 */
@NullMarked
package jompt.internal.rules.library.paths;

import org.jspecify.annotations.NullMarked;
