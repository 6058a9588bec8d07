/**
 * Rebuilds who waits for what from stacks, park blockers and the JDK's own objects, so that it
 * works as well on a JVM that hung before the agent came.
 *
 * <p>Everything here reads fields while their owners may be writing them, and takes no lock. What
 * makes the answer trustworthy is the order: threads are read, then objects, then threads again. A
 * wait counts as settled only if its thread stayed in it throughout, and what a thread holds cannot
 * change while that thread waits.
 */
@NullMarked
package jompt.internal.inspection;

import org.jspecify.annotations.NullMarked;
