/** What the tools have to tell the user, in the one form that reports and metrics share. */
@NullMarked
package jompt.internal.tools.findings;

import org.jspecify.annotations.NullMarked;
