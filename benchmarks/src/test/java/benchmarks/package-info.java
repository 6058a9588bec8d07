/**
 * Code that plays the application in measured JVMs. It is outside {@code jompt}, because the agent
 * neither rewrites its own classes nor gives their frames as sites.
 */
package benchmarks;
