/** When the doctor looks, and what it has found so far. */
@NullMarked
package jompt.internal.tools.diagnosis.rounds;

import org.jspecify.annotations.NullMarked;
