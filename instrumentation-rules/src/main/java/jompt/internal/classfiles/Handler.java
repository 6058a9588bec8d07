package jompt.internal.classfiles;

import net.bytebuddy.jar.asm.Label;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a method's exception table, kept until its place among the others is known.
 *
 * @param type what it catches; null for anything
 */
public record Handler(Label start, Label end, Label handler, @Nullable String type) {}
