/** What is remembered of threads and tasks that are gone, to explain the waits that they leave. */
@NullMarked
package jompt.internal.model.evidence;

import org.jspecify.annotations.NullMarked;
