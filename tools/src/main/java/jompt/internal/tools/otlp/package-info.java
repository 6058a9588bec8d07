/** Pushes the metrics to an OpenTelemetry receiver. */
@NullMarked
package jompt.internal.tools.otlp;

import org.jspecify.annotations.NullMarked;
