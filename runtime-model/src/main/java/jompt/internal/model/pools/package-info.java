/** The shape of a pool: how any kind of pool is read. */
@NullMarked
package jompt.internal.model.pools;

import org.jspecify.annotations.NullMarked;
