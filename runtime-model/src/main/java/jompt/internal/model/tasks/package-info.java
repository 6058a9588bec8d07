/** Tasks, from their submission to their end. */
@NullMarked
package jompt.internal.model.tasks;

import org.jspecify.annotations.NullMarked;
