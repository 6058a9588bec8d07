package jompt.ompt.integration;

import java.util.List;
import jompt.ompt.Experimental;
import org.jspecify.annotations.Nullable;

/**
 * Some methods of a library's class, or a call in them. Start with {@link #method}.
 *
 * <p>A path leads to an object. It starts at {@code this}, {@code arg0}, {@code arg1} and so on,
 * {@code result}, or a call's {@code receiver}, and goes on through fields, as in {@code
 * this.owner.(impl.Pool).config}. A class in brackets is a cast, which leads nowhere for any other
 * object. Of paths that are joined by {@code |}, the first that leads somewhere counts.
 *
 * @param type the class that declares the methods
 * @param methods their names
 * @param call the name of the method that they call, or empty for the whole of them
 * @param subject the path to the pool or resource, or empty for the usual one
 * @param item the path to the task or unit, or empty for the usual one
 * @param alternative what stands in where this does not fit
 */
@Experimental
public record Place(
    String type,
    List<String> methods,
    String call,
    String subject,
    String item,
    Condition condition,
    Presence presence,
    @Nullable Place alternative) {
  /** When the place counts. */
  public enum Condition {
    ALWAYS,
    IF_RETURNS,
    IF_TRUE
  }

  /** When it may be missing from a copy of the library. */
  public enum Presence {
    REQUIRED,
    IF_CLASS_EXISTS,
    OPTIONAL
  }

  /**
   * Returns some methods. A name stands for all its overloads, and {@code poll(long,TimeUnit)} for
   * one.
   */
  public static Place method(String type, String... methods) {
    if (methods.length == 0) {
      throw new IllegalArgumentException("no method of " + type + " is named");
    }
    return new Place(type, List.of(methods), "", "", "", Condition.ALWAYS, Presence.REQUIRED, null);
  }

  /** Narrows this to the calls of a method. Arguments and result are then the call's. */
  public Place calling(String method) {
    return new Place(type, methods, method, subject, item, condition, presence, alternative);
  }

  /** Gives the path to the pool or the resource. */
  public Place on(String path) {
    return new Place(type, methods, call, path, item, condition, presence, alternative);
  }

  /**
   * Gives the path to the task or the unit. By default it is the result of what fetches or takes,
   * the receiver of a call with no arguments, and otherwise {@code arg0}.
   */
  public Place with(String path) {
    return new Place(type, methods, call, subject, path, condition, presence, alternative);
  }

  /** Counts only once it has returned. */
  public Place ifReturns() {
    return new Place(
        type, methods, call, subject, item, Condition.IF_RETURNS, presence, alternative);
  }

  /** Counts only once it has returned true. */
  public Place ifTrue() {
    return new Place(type, methods, call, subject, item, Condition.IF_TRUE, presence, alternative);
  }

  /** Its class may be missing, because it is in another jar or only in some versions. */
  public Place ifClassExists() {
    return new Place(
        type, methods, call, subject, item, condition, Presence.IF_CLASS_EXISTS, alternative);
  }

  /** Its class, or any of its methods, may be missing. A mistyped name then goes unnoticed. */
  public Place optional() {
    return new Place(type, methods, call, subject, item, condition, Presence.OPTIONAL, alternative);
  }

  /**
   * Adds a place for the versions that this one does not fit. The last one says whether all may be
   * missing.
   */
  public Place or(Place other) {
    return new Place(
        type,
        methods,
        call,
        subject,
        item,
        condition,
        presence,
        alternative == null ? other : alternative.or(other));
  }
}
