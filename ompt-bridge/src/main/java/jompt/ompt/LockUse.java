package jompt.ompt;

/**
 * A lock or monitor, and how a thread holds or wants it.
 *
 * @param lock its wait id
 * @param shared whether it is for reading, so that others may hold it too
 */
@Experimental
public record LockUse(WaitId lock, boolean shared) {}
