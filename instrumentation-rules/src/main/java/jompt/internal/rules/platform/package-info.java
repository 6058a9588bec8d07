/** What the model is told about the running JDK. */
@NullMarked
package jompt.internal.rules.platform;

import org.jspecify.annotations.NullMarked;
