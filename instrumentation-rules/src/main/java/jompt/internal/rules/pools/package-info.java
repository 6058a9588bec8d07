/** The rules for pools, and the tasks and regions in them. */
@NullMarked
package jompt.internal.rules.pools;

import org.jspecify.annotations.NullMarked;
