/** Keeps the tools, and hands each event to those that want it. Lives in the boot class loader. */
@NullMarked
package jompt.internal.bridge;

import org.jspecify.annotations.NullMarked;
