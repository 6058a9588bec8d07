/** What the tools that have a thread of their own share. */
@NullMarked
package jompt.internal.tools.threads;

import org.jspecify.annotations.NullMarked;
