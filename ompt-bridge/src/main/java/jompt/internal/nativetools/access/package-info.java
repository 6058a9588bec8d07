/** The only code of jompt that is granted native access. It becomes a named module at run time. */
@NullMarked
package jompt.internal.nativetools.access;

import org.jspecify.annotations.NullMarked;
