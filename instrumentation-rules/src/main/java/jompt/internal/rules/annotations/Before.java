package jompt.internal.rules.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs before a method or a call. What it returns goes to the {@link After} hook that names it. If
 * it returns a {@code Scope} and none does, the scope is closed afterwards, whatever is thrown.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
@Repeatable(Before.Each.class)
public @interface Before {
  /** The classes to hook, by binary name. The default is the rule's target. */
  String[] in() default {};

  /**
   * The methods: a name for all of its overloads, or {@code name/2} for those with two parameters.
   */
  String[] method() default {};

  /**
   * If given, the hook runs at each call of this name inside those methods instead. Nothing may lie
   * on the operand stack beneath the call's own operands.
   */
  String[] call() default {};

  /**
   * A method of the rule to try first, which takes no thread and so costs no look-up. If it returns
   * true or a token, this hook is skipped. It may call nothing that is hooked, and is left out
   * while tasks are tracked.
   */
  String unless() default "";

  /** The first JDK that this applies to. */
  int since() default 17;

  /** The last JDK that this applies to. */
  int until() default Integer.MAX_VALUE;

  /** What must be wanted for this hook to be woven. */
  Needs needs() default Needs.STATES;

  /** Several places for one hook. */
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.METHOD)
  @interface Each {
    Before[] value();
  }
}
