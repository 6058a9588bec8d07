package jompt.internal.rules.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a class whose hooks are woven together or not at all. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Rule {
  /** The value of the label {@code rule}. Several classes may make up one rule. */
  String name();

  /** The class that its hooks are in, unless they say otherwise. */
  String target() default "";

  /** The first JDK that has the construct. */
  int since() default 17;
}
