/** What the doctor's checks answer with, and the words that they share. */
@NullMarked
package jompt.internal.tools.diagnosis;

import org.jspecify.annotations.NullMarked;
