package jompt.internal.rules.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs after a method or a call has returned or thrown; after a constructor, only if it returns. It
 * is placed as a {@link Before} hook is, or by naming one.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
@Repeatable(After.Each.class)
public @interface After {
  /** The {@link Before} hooks that this one follows, unless they were skipped or returned null. */
  String[] of() default {};

  String[] in() default {};

  String[] method() default {};

  String[] call() default {};

  String unless() default "";

  int since() default 17;

  int until() default Integer.MAX_VALUE;

  Needs needs() default Needs.STATES;

  /** Several places for one hook. */
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.METHOD)
  @interface Each {
    After[] value();
  }
}
