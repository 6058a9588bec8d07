package jompt.internal.tools.doctor.notes;

import java.util.List;
import jompt.ompt.LockUse;
import jompt.ompt.Site;

/** A thread asked for a lock while it held others. */
public record Nesting(
    long threadId, String thread, Site site, List<LockUse> held, LockUse wanted) {}
