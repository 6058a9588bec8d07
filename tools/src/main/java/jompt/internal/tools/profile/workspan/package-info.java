/** Times every task of a region, to find its work, its span and who kept its threads idle. */
@NullMarked
package jompt.internal.tools.profile.workspan;

import org.jspecify.annotations.NullMarked;
