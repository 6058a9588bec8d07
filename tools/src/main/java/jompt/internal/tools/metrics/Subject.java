package jompt.internal.tools.metrics;

/** What a metric is about. One pool, lock or the like gets all of its series, or none. */
enum Subject {
  POOL(2, 20),
  POOL_STATE(3, 200),
  REGION(1, 10),
  LOCK(2, 20),
  LOCK_HOLDER(3, 100),
  BARRIER(3, 6),
  RESOURCE(3, 10),
  RESOURCE_HOLDER(3, 60),
  FINDING_SITE(2, 30),
  /** Its few series are not the application's to multiply, and always have room. */
  AGENT(0, 0);

  /** How many of the first labels tell one from another. */
  final int identifyingLabels;

  /** How many have room, however many there are of the other subjects. */
  final int guaranteed;

  Subject(int identifyingLabels, int guaranteed) {
    this.identifyingLabels = identifyingLabels;
    this.guaranteed = guaranteed;
  }
}
