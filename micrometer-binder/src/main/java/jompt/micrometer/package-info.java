/** Shows jompt's metrics in the application's own Micrometer registry. */
@NullMarked
package jompt.micrometer;

import org.jspecify.annotations.NullMarked;
