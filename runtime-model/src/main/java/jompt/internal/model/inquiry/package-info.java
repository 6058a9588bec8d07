/** Answers questions about the model, for any thread and without making the application wait. */
@NullMarked
package jompt.internal.model.inquiry;

import org.jspecify.annotations.NullMarked;
