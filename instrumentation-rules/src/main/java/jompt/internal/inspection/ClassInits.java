package jompt.internal.inspection;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  private final Census census;
  private final Instrumentation instrumentation;
  private final Map<Long, String> awaitedClasses = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();

  ClassInits(Census census, Instrumentation instrumentation, JdkMethods methods) {
    this.census = census;
    this.instrumentation = instrumentation;
    if (census.samples().stream().anyMatch(sample -> sample.hasFrame(ClassInits::isInitializer))) {
      Method bean = methods.find(COMMANDS, "getDiagnosticCommandMBean");
      Method execute = methods.find(COMMANDS, "executeDiagnosticCommand", String.class);
      Object commands = JdkMethods.call(bean, null);
      if (commands != null
          && JdkMethods.call(execute, commands, "Thread.print") instanceof String dump) {
        awaitedClasses.putAll(parse(dump));
      } else {
        census.noteGap("Waits for a class initializer are invisible without jdk.management.");
      }
    }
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
  @Nullable Cause explain(Sample waiter) {
    String className = awaitedClassOf(waiter);
    if (className == null) {
      return null;
    }
    boolean isNamed = !className.equals(UNNAMED);
    if (!isNamed) {
      census.noteGap("This JVM does not tell which class a thread waits for.");
    }
    List<Long> initializers =
        census.idsOf(
            other -> other.id != waiter.id && isNamed && other.hasFrame(initializerOf(className)));
    boolean isCertain = isNamed;
    if (initializers.isEmpty()) {
      // A thread claims a class first and then initializes its supertypes, or waits for them.
      Set<String> above = supertypes.computeIfAbsent(className, this::supertypesOf);
      initializers =
          census.idsOf(
              other ->
                  other.id != waiter.id
                      && (above.contains(awaitedClassOf(other))
                          || other.hasFrame(
                              frame ->
                                  isInitializer(frame)
                                      && (!isNamed || above.contains(frame.getClassName())))));
      isCertain &= census.hasEveryThread();
    }
    List<Need> needs =
        initializers.isEmpty()
            ? List.of()
            : List.of(new Need(Role.INITIALIZER, isCertain, initializers, List.of()));
    Awaited awaited = isNamed ? new Awaited(className.hashCode(), className, null) : null;
    return new Cause(WaitKind.CLASS_INIT, awaited, !needs.isEmpty(), needs);
  }

  private @Nullable String awaitedClassOf(Sample sample) {
    Thread carrier = Threads.carrierOf(sample.thread);
    return sample.state == Thread.State.RUNNABLE
        ? awaitedClasses.get(carrier == null ? sample.id : Threads.idOf(carrier))
        : null;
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
