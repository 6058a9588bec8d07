package jompt.internal.libraries;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;
import jompt.ompt.integration.Place;

/** Tomcat's server, whose main thread waits for the end. */
final class Catalina implements Integration {
  @Override
  public Library describe() {
    return new Library("catalina", "*.catalina")
        .idlesIn(Place.method("core.StandardServer", "await"));
  }
}
