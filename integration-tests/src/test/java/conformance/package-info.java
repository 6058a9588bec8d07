/**
 * Code that plays the application in child JVMs. It is outside {@code jompt}, because the agent
 * neither rewrites its own classes nor gives their frames as sites.
 */
package conformance;
