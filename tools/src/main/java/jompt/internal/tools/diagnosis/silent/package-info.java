/** Faults that stop no thread and print nothing. */
@NullMarked
package jompt.internal.tools.diagnosis.silent;

import org.jspecify.annotations.NullMarked;
