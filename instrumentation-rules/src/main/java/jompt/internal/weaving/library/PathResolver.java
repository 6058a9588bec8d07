package jompt.internal.weaving.library;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import jompt.internal.rules.library.paths.FieldPath;
import jompt.internal.rules.library.paths.PathStep;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Checks a path's fields and casts against the class files, by their declared types. */
final class PathResolver {
  private static final String ATOMIC = "java/util/concurrent/atomic/Atomic";
  private static final List<String> ATOMIC_NUMBERS =
      List.of(ATOMIC + "Integer", ATOMIC + "Long", ATOMIC + "Boolean");

  private final LoaderView classes;
  private final String root;

  /** A path, and the declared type at the end of each of its ways. */
  record Resolved(FieldPath path, List<Type> ends) {}

  /** The root is the library's package as the start of an internal name. */
  PathResolver(LoaderView classes, String root) {
    this.classes = classes;
    this.root = root;
  }

  /** Returns the internal name of a class that a description names. */
  String internalName(String type) {
    return (type.startsWith("java.") ? "" : root) + type.replace('.', '/');
  }

  /** Returns the operand at which a place's path starts. */
  static String operandOf(String path) {
    return split(path.split("\\|", -1)[0]).get(0);
  }

  /** Resolves a path that starts with an operand of some type. */
  Resolved fromOperand(Type operand, String path) {
    return resolve(operand, path, operandOf(path), false);
  }

  /** Resolves a path to an object that starts with a field of some class. */
  Resolved toObject(String start, String path) {
    return resolve(Type.getObjectType(start), path, null, false);
  }

  /** Resolves a path to a number that starts with a field of some class. */
  FieldPath toNumber(String start, String path) {
    return resolve(Type.getObjectType(start), path, null, true).path();
  }

  private Resolved resolve(Type start, String path, @Nullable String operand, boolean isNumber) {
    List<PathStep[]> ways = new ArrayList<>();
    List<Type> ends = new ArrayList<>();
    Mismatch first = null;
    for (String way : path.split("\\|", -1)) {
      List<String> words = split(way);
      if (operand != null && !words.remove(0).equals(operand)) {
        throw new Mismatch("the ways of " + path + " do not all start at " + operand);
      }
      try {
        List<PathStep> steps = new ArrayList<>();
        Type end = walk(start, words, isNumber, steps);
        if (isNumber
            ? end.getSort() == Type.FLOAT
                || end.getSort() == Type.DOUBLE
                || end.getSort() == Type.CHAR
            : end.getSort() < Type.ARRAY) {
          throw new Mismatch(
              way
                  + " is of type "
                  + end.getClassName()
                  + ", not "
                  + (isNumber ? "an integer" : "an object"));
        }
        ends.add(end);
        ways.add(steps.toArray(new PathStep[0]));
      } catch (Mismatch mismatch) {
        first = first == null ? mismatch : first;
      }
    }
    if (ways.isEmpty()) {
      throw Objects.requireNonNull(first);
    }
    return new Resolved(new FieldPath(ways.toArray(new PathStep[0][])), ends);
  }

  private Type walk(Type start, List<String> words, boolean isNumber, List<PathStep> steps) {
    Type type = start;
    for (String word : words) {
      if (type.getSort() != Type.OBJECT) {
        throw new Mismatch(type.getClassName() + " has no " + word);
      }
      type =
          word.startsWith("(") && word.endsWith(")")
              ? cast(word.substring(1, word.length() - 1), steps)
              : field(type, word, isNumber, steps);
    }
    if (isNumber
        && type.getSort() == Type.OBJECT
        && !Collections.disjoint(classes.lineageOf(type.getInternalName()), ATOMIC_NUMBERS)) {
      type = field(type, "value", true, steps);
    }
    return type;
  }

  private Type cast(String name, List<PathStep> steps) {
    ClassOutline target = classes.require(internalName(name));
    Type type = Type.getObjectType(target.name);
    if (target.isInterface) {
      throw new Mismatch("a path casts to " + type.getClassName() + ", which is an interface");
    }
    steps.add(PathStep.cast(type.getClassName()));
    return type;
  }

  private Type field(Type holder, String word, boolean maySpread, List<PathStep> steps) {
    boolean spreads = maySpread && word.endsWith("[]");
    String name = spreads ? word.substring(0, word.length() - 2) : word;
    for (String declarer : classes.lineageOf(holder.getInternalName())) {
      String descriptor = classes.require(declarer).fields.get(name);
      if (descriptor != null) {
        if (spreads && !descriptor.startsWith("[L")) {
          throw new Mismatch(holder.getClassName() + "." + name + " is not an array of objects");
        }
        steps.add(PathStep.field(declarer.replace('/', '.'), name, descriptor, spreads));
        return Type.getType(spreads ? descriptor.substring(1) : descriptor);
      }
    }
    throw new Mismatch("there is no field " + holder.getClassName() + "." + name);
  }

  /** Splits at the dots outside brackets. */
  private static List<String> split(String way) {
    List<String> words = new ArrayList<>();
    int start = 0;
    boolean inCast = false;
    for (int index = 0; index <= way.length(); index++) {
      char letter = index < way.length() ? way.charAt(index) : '.';
      inCast = letter == '(' || (inCast && letter != ')' && index < way.length());
      if (letter == '.' && !inCast) {
        words.add(way.substring(start, index).strip());
        start = index + 1;
      }
    }
    return words;
  }
}
