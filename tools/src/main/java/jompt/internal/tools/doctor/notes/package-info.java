/** What the doctor's callbacks write down for its thread. */
@NullMarked
package jompt.internal.tools.doctor.notes;

import org.jspecify.annotations.NullMarked;
