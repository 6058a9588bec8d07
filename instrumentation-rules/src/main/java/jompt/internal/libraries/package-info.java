/** The libraries that jompt knows, each described through the public interface alone. */
@NullMarked
package jompt.internal.libraries;

import org.jspecify.annotations.NullMarked;
