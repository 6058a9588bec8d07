/**
 * OMPT, the OpenMP tools interface, for the JVM.
 *
 * <p>Implement {@link jompt.ompt.Tool} to be called when threads, tasks and locks change. Use
 * {@link jompt.ompt.Ompt} to ask what a thread is doing now. Names and numbers are those of {@code
 * omp-tools.h} for OpenMP 5.2.
 *
 * <p>Only the agent implements this package's interfaces, {@code Tool} and {@code Callbacks} aside.
 * They may gain methods.
 */
@NullMarked
package jompt.ompt;

import org.jspecify.annotations.NullMarked;
