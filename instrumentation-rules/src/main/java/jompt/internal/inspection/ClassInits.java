package jompt.internal.inspection;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jompt.internal.inspection.ThreadReading.Activity;
import jompt.internal.probes.JdkMethods;
import jompt.internal.rules.fields.JdkThreads;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/**
 * Explains waits for a class's initializer. Java calls such a thread runnable, and only the text of
 * HotSpot's own thread dump tells the truth, so that is read when an initializer is under way.
 */
final class ClassInits {
  private static final String COMMANDS = "com.sun.management.internal.DiagnosticCommandImpl";
  private static final Pattern HEADER = Pattern.compile("^\".*\" #(\\d+) .*");
  private static final String MARKER = "- waiting on the Class initialization monitor for ";
  private static final String UNNAMED = "";
  private static final String NO_CLASS = "-";

  private final Census census;
  private final Instrumentation instrumentation;
  private final Map<Long, String> awaitedClasses = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();
  private boolean isGuessing;

  ClassInits(
      Census census,
      Instrumentation instrumentation,
      JdkMethods methods,
      Recollection recollection) {
    this.census = census;
    this.instrumentation = instrumentation;
    List<ThreadReading> suspects =
        census.readings().stream().filter(reading -> mayWaitForClass(census, reading)).toList();
    if (suspects.isEmpty()) {
      return;
    }
    census.readStacks(census.readings());
    if (census.readings().stream()
        .noneMatch(reading -> reading.stack().has(ClassInits::isInitializer))) {
      return;
    }
    if (suspects.stream().anyMatch(reading -> recollection.awaitedClassOf(reading) == null)) {
      Map<Long, String> dumped = census.mayDump() ? dump(methods) : null;
      if (dumped == null) {
        isGuessing = true;
        census.noteGap(
            "Which class a thread waits for takes a thread dump, with the module jdk.management, to tell.");
        suspects.stream()
            .filter(reading -> reading.nanos > 0)
            .forEach(reading -> awaitedClasses.put(reading.id, UNNAMED));
        return;
      }
      for (ThreadReading reading : suspects) {
        String className =
            dumped.getOrDefault(
                reading.carrier == null ? reading.id : JdkThreads.idOf(reading.carrier), NO_CLASS);
        recollection.keepAwaitedClass(reading, className);
        awaitedClasses.put(reading.id, className);
      }
    } else {
      suspects.forEach(
          reading ->
              awaitedClasses.put(
                  reading.id,
                  Objects.requireNonNullElse(recollection.awaitedClassOf(reading), NO_CLASS)));
    }
    awaitedClasses.values().removeIf(NO_CLASS::equals);
  }

  private static boolean mayWaitForClass(Census census, ThreadReading reading) {
    return reading.activity == Activity.RUNNING
        && !reading.isBusy
        && !reading.isInNative
        && census.hasLasted(reading);
  }

  private static @Nullable Map<Long, String> dump(JdkMethods methods) {
    Object commands = JdkMethods.call(methods.find(COMMANDS, "getDiagnosticCommandMBean"), null);
    Method execute = methods.find(COMMANDS, "executeDiagnosticCommand", String.class);
    return commands != null
            && JdkMethods.call(execute, commands, "Thread.print") instanceof String text
        ? parse(text)
        : null;
  }

  /** Returns the awaited class by thread id. Its name is empty before JDK 17.0.10 and 21.0.2. */
  static Map<Long, String> parse(String dump) {
    Map<Long, String> classes = new HashMap<>();
    long thread = -1;
    boolean isInObjectWait = false;
    for (String line : dump.lines().map(String::strip).toList()) {
      Matcher header = HEADER.matcher(line);
      if (header.matches()) {
        thread = Long.parseLong(header.group(1));
        isInObjectWait = line.contains(" in Object.wait() ");
      } else if (line.isEmpty()) {
        thread = -1;
      } else if (thread >= 0 && line.startsWith(MARKER)) {
        classes.put(thread, line.substring(MARKER.length()));
      } else if (thread >= 0 && isInObjectWait && line.endsWith("State: RUNNABLE")) {
        classes.put(thread, UNNAMED);
      }
    }
    return classes;
  }

  /** Returns null if the thread does not wait for a class. */
  @Nullable Cause explain(ThreadReading waiter) {
    String className = awaitedClassOf(waiter);
    if (className == null) {
      return null;
    }
    boolean isNamed = !className.equals(UNNAMED);
    if (!isNamed && !isGuessing) {
      census.noteGap("This JVM does not tell which class a thread waits for.");
    }
    List<Long> initializers =
        census.idsOf(
            other ->
                other.id != waiter.id && isNamed && other.stack().has(initializerOf(className)));
    boolean isCertain = isNamed;
    if (initializers.isEmpty()) {
      // A thread claims a class first and then initializes its supertypes, or waits for them.
      Set<String> above = supertypes.computeIfAbsent(className, this::supertypesOf);
      initializers =
          census.idsOf(
              other ->
                  other.id != waiter.id
                      && (above.contains(awaitedClassOf(other))
                          || other
                              .stack()
                              .has(
                                  frame ->
                                      isInitializer(frame)
                                          && (!isNamed || above.contains(frame.getClassName())))));
      isCertain &=
          census.hasEveryThread()
              && census.readings().stream().noneMatch(other -> other.stack().isEmpty());
    }
    List<Need> needs =
        initializers.isEmpty()
            ? List.of()
            : List.of(new Need(Role.INITIALIZER, isCertain, initializers, List.of()));
    Awaited awaited = isNamed ? new Awaited(className.hashCode(), className, null) : null;
    return new Cause(WaitKind.CLASS_INIT, awaited, !needs.isEmpty(), needs);
  }

  private @Nullable String awaitedClassOf(ThreadReading reading) {
    return awaitedClasses.get(reading.id);
  }

  private Set<String> supertypesOf(String className) {
    Set<String> names = new HashSet<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getName().equals(className)) {
        addSupertypes(type, names);
      }
    }
    return names;
  }

  private static void addSupertypes(Class<?> type, Set<String> names) {
    Class<?> parent = type.getSuperclass();
    if (parent != null && names.add(parent.getName())) {
      addSupertypes(parent, names);
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (names.add(implemented.getName())) {
        addSupertypes(implemented, names);
      }
    }
  }

  private static Predicate<StackTraceElement> initializerOf(String className) {
    return frame -> isInitializer(frame) && frame.getClassName().equals(className);
  }

  private static boolean isInitializer(StackTraceElement frame) {
    return frame.getMethodName().equals("<clinit>");
  }
}
