package jompt.ompt.integration;

import jompt.ompt.Experimental;

/**
 * Describes one library. The agent finds integrations with {@link java.util.ServiceLoader} in the
 * jar that its {@code integration} option names.
 *
 * <p>A description is only names, so it needs none of the library's classes. It is checked against
 * each class loader's copy of the library, and left out whole, with a warning, where it does not
 * fit.
 */
@Experimental
public interface Integration {
  /** Returns the description. It is called once, when the agent starts. */
  Library describe();
}
