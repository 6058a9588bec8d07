/** Resources: things with a fixed number of units that threads take and give back. */
@NullMarked
package jompt.internal.model.resources;

import org.jspecify.annotations.NullMarked;
