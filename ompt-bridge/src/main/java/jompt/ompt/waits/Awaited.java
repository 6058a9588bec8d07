package jompt.ompt.waits;

import org.jspecify.annotations.Nullable;

/**
 * Something that threads wait for.
 *
 * @param id tells it from the others of one snapshot
 * @param type the name of its class; for a class that is being initialized, that class
 * @param origin where it was created or first used, if the agent saw that
 * @param address the other end of a socket, if that is known. It is the application's data.
 */
public record Awaited(long id, String type, @Nullable String origin, @Nullable String address) {
  /** Creates something that is no socket. */
  public Awaited(long id, String type, @Nullable String origin) {
    this(id, type, origin, null);
  }
}
