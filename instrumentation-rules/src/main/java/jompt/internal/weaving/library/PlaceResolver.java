package jompt.internal.weaving.library;

import static jompt.ompt.integration.Statement.Role.BEGINS;
import static jompt.ompt.integration.Statement.Role.CANCELS;
import static jompt.ompt.integration.Statement.Role.CHOSEN_BY;
import static jompt.ompt.integration.Statement.Role.EVENT_LOOP;
import static jompt.ompt.integration.Statement.Role.FAILS;
import static jompt.ompt.integration.Statement.Role.FETCHES;
import static jompt.ompt.integration.Statement.Role.GIVES_BACK;
import static jompt.ompt.integration.Statement.Role.HOUSEKEEPING;
import static jompt.ompt.integration.Statement.Role.IDLES;
import static jompt.ompt.integration.Statement.Role.LOOPS;
import static jompt.ompt.integration.Statement.Role.NAMES_TASKS;
import static jompt.ompt.integration.Statement.Role.REJECTS;
import static jompt.ompt.integration.Statement.Role.RUNS;
import static jompt.ompt.integration.Statement.Role.RUNS_DIRECTLY;
import static jompt.ompt.integration.Statement.Role.SUBMITS;
import static jompt.ompt.integration.Statement.Role.TAKES;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.rules.library.LibraryHook;
import jompt.internal.rules.library.paths.FieldPath;
import jompt.ompt.integration.Place;
import jompt.ompt.integration.Statement;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Finds the methods and calls that a place stands for, and checks its paths there. */
final class PlaceResolver {
  private static final Set<Statement.Role> BRACKETS =
      EnumSet.of(RUNS, RUNS_DIRECTLY, FETCHES, TAKES, IDLES, HOUSEKEEPING, NAMES_TASKS);
  private static final Set<Statement.Role> ABOUT_RESULTS = EnumSet.of(FETCHES, TAKES, CHOSEN_BY);
  private static final Set<Statement.Role> ABOUT_ARGUMENTS =
      EnumSet.of(SUBMITS, BEGINS, RUNS, RUNS_DIRECTLY, REJECTS, CANCELS, GIVES_BACK, NAMES_TASKS);

  private final LoaderView classes;
  private final PathResolver paths;

  /** One method or call of a place. */
  record Match(
      ClassOutline type,
      ClassOutline.MethodOutline method,
      ClassOutline.@Nullable Invocation call,
      String subject,
      String item,
      LibraryHook.Plan plan) {}

  /**
   * What a place is wanted for.
   *
   * @param subjects the internal names of the classes that its subject may have, if it has one
   * @param isFigure whether its result is to be noted
   */
  record Purpose(Statement.Role role, List<String> subjects, boolean isFigure) {
    /** The others only give a frame its meaning. */
    boolean isWoven() {
      return role != LOOPS && role != EVENT_LOOP;
    }
  }

  PlaceResolver(LoaderView classes, PathResolver paths) {
    this.classes = classes;
    this.paths = paths;
  }

  /** Resolves the first of a place's alternatives that fits. */
  List<Match> resolve(Place place, Purpose purpose) {
    Place alternative = place.alternative();
    try {
      return resolveAlone(
          place, purpose, alternative == null ? place.presence() : Place.Presence.REQUIRED);
    } catch (Mismatch mismatch) {
      if (alternative == null) {
        throw mismatch;
      }
      try {
        return resolve(alternative, purpose);
      } catch (Mismatch too) {
        throw new Mismatch(mismatch.getMessage() + ", and " + too.getMessage());
      }
    }
  }

  /** Returns a class's constructors, where the line that makes a pool or resource is known. */
  List<Match> constructorsOf(String type, Statement.Role role) {
    ClassOutline outline = classes.require(paths.internalName(type));
    FieldPath itself = paths.fromOperand(Type.getObjectType(outline.name), HookPoint.THIS).path();
    List<Match> matches = new ArrayList<>();
    for (ClassOutline.MethodOutline method : outline.methods) {
      if (method.name.equals("<init>")) {
        matches.add(
            new Match(
                outline,
                method,
                null,
                HookPoint.THIS,
                "",
                new LibraryHook.Plan(role, LibraryHook.Timing.ON_RETURN, itself, null)));
      }
    }
    return matches;
  }

  private List<Match> resolveAlone(Place place, Purpose purpose, Place.Presence presence) {
    String className = paths.internalName(place.type());
    if (presence != Place.Presence.REQUIRED && classes.find(className) == null) {
      return List.of();
    }
    ClassOutline type = classes.require(className);
    List<Match> matches = new ArrayList<>();
    for (String pattern : place.methods()) {
      int before = matches.size();
      boolean isDeclared = false;
      for (ClassOutline.MethodOutline method : type.methods) {
        if (method.matches(pattern) && (method.hasCode || !purpose.isWoven())) {
          isDeclared = true;
          addMatches(matches, type, method, place, purpose);
        }
      }
      if (matches.size() == before && presence != Place.Presence.OPTIONAL) {
        String member = className.replace('/', '.') + "." + pattern;
        throw new Mismatch(
            isDeclared
                ? member + " does not call " + place.call()
                : "there is no method " + member);
      }
    }
    return matches;
  }

  private void addMatches(
      List<Match> matches,
      ClassOutline type,
      ClassOutline.MethodOutline method,
      Place place,
      Purpose purpose) {
    if (method.name.startsWith("<")) {
      throw new Mismatch("a constructor or initializer cannot be a place");
    }
    if (place.call().isEmpty()) {
      matches.add(match(type, method, null, place, purpose));
      return;
    }
    Set<String> seen = new HashSet<>();
    for (ClassOutline.Invocation call : method.calls) {
      if (call.name().equals(place.call())
          && !call.name().startsWith("<")
          && seen.add(call.owner() + call.descriptor())) {
        matches.add(match(type, method, call, place, purpose));
      }
    }
  }

  private Match match(
      ClassOutline type,
      ClassOutline.MethodOutline method,
      ClassOutline.@Nullable Invocation call,
      Place place,
      Purpose purpose) {
    String where = type.name.replace('/', '.') + "." + method.name;
    String descriptor = call == null ? method.descriptor : call.descriptor();
    String toSubject =
        !place.subject().isEmpty() || purpose.subjects().isEmpty()
            ? place.subject()
            : HookPoint.THIS;
    String toItem = place.item().isEmpty() ? usualItem(purpose.role(), call) : place.item();
    String subject = PathResolver.operandOf(toSubject);
    String item = PathResolver.operandOf(toItem);
    FieldPath subjectPath = null;
    if (!toSubject.isEmpty()) {
      PathResolver.Resolved resolved =
          paths.fromOperand(typeOf(subject, type, method, call), toSubject);
      requireSubject(resolved, purpose, toSubject + " in " + where);
      subjectPath = resolved.path();
    }
    FieldPath itemPath =
        toItem.isEmpty()
            ? null
            : paths.fromOperand(typeOf(item, type, method, call), toItem).path();
    int result = Type.getReturnType(descriptor).getSort();
    if (place.condition() == Place.Condition.IF_TRUE
        ? result != Type.BOOLEAN
        : purpose.isFigure() && result != Type.INT && result != Type.LONG) {
      throw new Mismatch(
          where
              + (call == null ? "" : "'s call of " + call.name())
              + " returns no "
              + (purpose.isFigure() ? "integer" : "boolean"));
    }
    LibraryHook.Timing timing = timingOf(place, purpose, subject, item);
    if (timing == LibraryHook.Timing.AROUND
        && (place.condition() != Place.Condition.ALWAYS
            || subject.equals(HookPoint.RESULT)
            || (item.equals(HookPoint.RESULT) && !ABOUT_RESULTS.contains(purpose.role())))) {
      throw new Mismatch("what begins in " + where + " cannot depend on how it returns");
    }
    return new Match(
        type,
        method,
        call,
        subject,
        item,
        new LibraryHook.Plan(purpose.role(), timing, subjectPath, itemPath));
  }

  private static String usualItem(Statement.Role role, ClassOutline.@Nullable Invocation call) {
    if (!ABOUT_ARGUMENTS.contains(role)) {
      return ABOUT_RESULTS.contains(role) ? HookPoint.RESULT : "";
    }
    return call != null && call.descriptor().startsWith("()")
        ? HookPoint.RECEIVER
        : HookPoint.ARGUMENT + 0;
  }

  private static LibraryHook.Timing timingOf(
      Place place, Purpose purpose, String subject, String item) {
    if (BRACKETS.contains(purpose.role())) {
      return LibraryHook.Timing.AROUND;
    }
    if (place.condition() == Place.Condition.IF_TRUE) {
      return LibraryHook.Timing.ON_TRUE;
    }
    if (place.condition() == Place.Condition.IF_RETURNS
        || purpose.isFigure()
        || subject.equals(HookPoint.RESULT)
        || item.equals(HookPoint.RESULT)) {
      return LibraryHook.Timing.ON_RETURN;
    }
    if (purpose.role() == FAILS && item.isEmpty()) {
      return LibraryHook.Timing.ON_THROW;
    }
    return purpose.role() == SUBMITS
        ? LibraryHook.Timing.BEFORE_AND_ON_THROW
        : LibraryHook.Timing.BEFORE;
  }

  private static Type typeOf(
      String operand,
      ClassOutline type,
      ClassOutline.MethodOutline method,
      ClassOutline.@Nullable Invocation call) {
    String descriptor = call == null ? method.descriptor : call.descriptor();
    Map<String, Type> operands = new HashMap<>();
    Type[] parameters = Type.getArgumentTypes(descriptor);
    for (int index = 0; index < parameters.length; index++) {
      operands.put(HookPoint.ARGUMENT + index, parameters[index]);
    }
    operands.put(HookPoint.RESULT, Type.getReturnType(descriptor));
    if (!method.isStatic) {
      operands.put(HookPoint.THIS, Type.getObjectType(type.name));
    }
    if (call != null && !call.isStatic()) {
      operands.put(HookPoint.RECEIVER, Type.getObjectType(call.owner()));
    }
    Type found = operands.get(operand);
    if (found == null || found.getSort() < Type.ARRAY) {
      throw new Mismatch(
          "there is no object "
              + operand
              + " in "
              + type.name.replace('/', '.')
              + "."
              + method.name
              + (call == null ? "" : "'s call of " + call.name()));
    }
    return found;
  }

  private void requireSubject(PathResolver.Resolved resolved, Purpose purpose, String what) {
    for (Type end : resolved.ends()) {
      String declared = end.getInternalName();
      boolean fits = purpose.subjects().isEmpty() || classes.require(declared).isInterface;
      for (String subject : purpose.subjects()) {
        fits |=
            classes.lineageOf(declared).contains(subject)
                || classes.lineageOf(subject).contains(declared);
      }
      if (!fits) {
        throw new Mismatch(
            what
                + " is a "
                + end.getClassName()
                + ", not a "
                + purpose.subjects().get(0).replace('/', '.'));
      }
    }
  }
}
