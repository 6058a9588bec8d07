/** What every layer of the model stands on, and what it asks of the JDK. */
@NullMarked
package jompt.internal.model.base;

import org.jspecify.annotations.NullMarked;
