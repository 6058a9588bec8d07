package jompt.internal.tools.profile;

import java.util.List;
import jompt.internal.tools.profile.sampling.CallTree;
import jompt.internal.tools.profile.sampling.Timeline;
import jompt.internal.tools.profile.workspan.RegionProfile;

/**
 * What the {@link Profiler} knows beyond the runtime's own statistics.
 *
 * @param timesEveryTask whether work and span were measured; if not, {@code regions} is empty
 * @param timeline from the start of the run until now
 * @param work the sampled stacks of working threads, under their pool
 * @param waiting the sampled stacks of waiting threads, under the kind of wait
 * @param stackSamples how many stacks those two rest on
 */
public record Profile(
    boolean timesEveryTask,
    List<RegionProfile> regions,
    List<Timeline.Reading> timeline,
    CallTree work,
    CallTree waiting,
    long stackSamples) {}
