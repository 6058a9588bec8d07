package benchmarks.programs;

/** Work that can be repeated for as long as it is measured. */
public interface Load {
  /** How many operations make a step, in a load that measures one construct. */
  int PER_STEP = 256;

  /**
   * Does one step, which is always the same amount of work and takes a few milliseconds at most.
   */
  void step() throws Exception;

  /** Returns how many threads take steps at once. */
  default int threads() {
    return 1;
  }

  /** Fails the run, so that work which goes wrong is not measured as fast. */
  static void check(boolean right) {
    if (!right) {
      throw new IllegalStateException("a step gave the wrong answer");
    }
  }
}
