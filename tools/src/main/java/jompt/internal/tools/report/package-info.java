/** The report, as text, as JSON and as one HTML page. */
@NullMarked
package jompt.internal.tools.report;

import org.jspecify.annotations.NullMarked;
