package jompt.internal.libraries;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;
import jompt.ompt.integration.Place;

/** The I/O threads of XNIO, on which Undertow runs. Its workers are {@link JbossThreads}. */
final class Xnio implements Integration {
  @Override
  public Library describe() {
    Place loop = Place.method("nio.WorkerThread", "run");
    return new Library("xnio", "*.xnio").eventLoopIn(loop).idlesIn(loop.calling("select"));
  }
}
