/** Samples what threads do with their CPU time, and where the rest of their time goes. */
@NullMarked
package jompt.internal.tools.profile.cpu;

import org.jspecify.annotations.NullMarked;
