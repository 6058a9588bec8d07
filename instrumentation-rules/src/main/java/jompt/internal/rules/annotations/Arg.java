package jompt.internal.rules.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An argument of the hooked method, or of the hooked call, counted from 0. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Arg {
  /** Its index. By default it is the first argument that has the parameter's very type. */
  int value() default -1;
}
