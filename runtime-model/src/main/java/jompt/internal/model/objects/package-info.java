/** The application's pools, locks, barriers and futures, held weakly. */
@NullMarked
package jompt.internal.model.objects;

import org.jspecify.annotations.NullMarked;
