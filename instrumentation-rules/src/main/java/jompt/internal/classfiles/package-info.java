/** What all weavers need to read, change and replace class files. */
@NullMarked
package jompt.internal.classfiles;

import org.jspecify.annotations.NullMarked;
