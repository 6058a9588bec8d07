/**
 * Fits the descriptions of libraries to each class loader's copy, and weaves their hooks. It reads
 * class files, and loads no class of a library.
 */
@NullMarked
package jompt.internal.weaving.library;

import org.jspecify.annotations.NullMarked;
