package jompt.ompt.integration;

import java.util.Objects;
import jompt.ompt.Experimental;
import org.jspecify.annotations.Nullable;

/**
 * Where a resource's units are taken and given back, and how to count them. At each place, the
 * resource is {@code this} unless {@link Place#on} says otherwise.
 */
@Experimental
public final class ResourceDescription {
  private final Library library;
  private final String type;

  ResourceDescription(Library library, String type, String unit) {
    this.library = library;
    this.type = type;
    say(Statement.Role.RESOURCE, null, unit);
  }

  /**
   * A thread takes a unit here, and may wait for it. It got none if this throws or the unit is
   * null.
   */
  public ResourceDescription takes(Place place) {
    library.add(Statement.Role.TAKES, type, place);
    return this;
  }

  /**
   * The resource is chosen only while a unit is being taken, as a route's pool is: it is the first
   * result of this place. Such resources are numbered, since what chooses them is the application's
   * data.
   *
   * @param noun what goes before the number, such as {@code route}
   */
  public ResourceDescription chosenBy(Place place, String noun) {
    library.add(
        new Statement(Statement.Role.CHOSEN_BY, type, Objects.requireNonNull(place), null, noun));
    return this;
  }

  /** A unit comes back here, or is destroyed. One that is not out is ignored. */
  public ResourceDescription givesBack(Place place) {
    library.add(Statement.Role.GIVES_BACK, type, place);
    return this;
  }

  /** How many units it may lend at once, and the name of the setting that says so. */
  public ResourceDescription capacity(Figure capacity, String setting) {
    return say(Statement.Role.LIMIT, capacity, setting);
  }

  /** How many units are out. By default, those that were seen to be taken. */
  public ResourceDescription inUse(Figure inUse) {
    return say(Statement.Role.IN_USE, inUse, "");
  }

  /** Names the resource after the string at a path. */
  public ResourceDescription namedBy(String path) {
    return say(Statement.Role.NAMED_BY, null, path);
  }

  private ResourceDescription say(Statement.Role role, @Nullable Figure figure, String text) {
    library.add(new Statement(role, type, null, figure, text));
    return this;
  }
}
