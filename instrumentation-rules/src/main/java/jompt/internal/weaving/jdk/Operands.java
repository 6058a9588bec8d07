package jompt.internal.weaving.jdk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The local variables that hold what a hooked method or call works with.
 *
 * @param receiver the object that it is called on; null if it is static
 * @param arguments its arguments
 * @param result where its result will be; null if it has none
 * @param thrown where what it throws will be
 */
record Operands(
    @Nullable Local receiver, List<Local> arguments, @Nullable Local result, Local thrown) {}
