/** A small read-only HTTP server that needs only {@code java.base}. */
@NullMarked
package jompt.internal.agent.http;

import org.jspecify.annotations.NullMarked;
