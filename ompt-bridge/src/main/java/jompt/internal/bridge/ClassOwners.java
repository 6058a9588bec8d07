package jompt.internal.bridge;

import java.net.URL;
import java.security.CodeSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import jompt.ompt.Frames.Owner;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose a class is, as {@link jompt.ompt.Frames} defines it. What it learns it keeps by
 * package, since a stack trace has only names. It takes no lock, so hooks may ask it.
 */
public final class ClassOwners {
  private static final int SLOTS = 4096;
  private static final int PROBES = 16;
  private static final int MAX_ROOTS = 64;
  private static final long NANOS_BETWEEN_SCANS = 1_000_000_000;
  private static final ClassLoader PLATFORM_LOADER = ClassLoader.getPlatformClassLoader();

  /** Roots that many unrelated projects share, so that a third part belongs to the root. */
  private static final List<String> SHARED_ROOTS =
      List.of(
          "org.apache.", "org.eclipse.", "com.google.", "com.github.", "io.github.", "org.jboss.");

  private static final AtomicReferenceArray<@Nullable KnownPackage> PACKAGES =
      new AtomicReferenceArray<>(SLOTS);
  private static final Prefixes DECLARED = new Prefixes();
  private static final Prefixes ROOTS = new Prefixes();
  private static final Prefixes MACHINERY = new Prefixes();

  private static volatile @Nullable Supplier<Class<?>[]> loadedClasses;
  private static volatile @Nullable String mainClass;
  private static volatile long nextScan = System.nanoTime();

  /** Counts what has been learned or declared, each of which may change any answer. */
  private static final AtomicInteger VERSION = new AtomicInteger();

  /** The last answer for each hash of a name. In a profile, each new task asks about its site. */
  private static final @Nullable Answer[] ANSWERS = new Answer[1024];

  private record KnownPackage(String name, boolean isInFolder) {}

  private record Answer(String className, @Nullable Owner owner, int version) {}

  private ClassOwners() {}

  /** Says where to look for a class of which only the name is known. */
  public static void findClassesIn(Supplier<Class<?>[]> classes) {
    loadedClasses = classes;
  }

  /** Takes the user's word for which packages or classes are the application's. */
  public static void setApplication(List<String> names) {
    DECLARED.clear();
    for (String name : names) {
      DECLARED.add(name);
    }
    VERSION.incrementAndGet();
  }

  /** Notes the class that the JVM was started with. */
  public static void setMainClass(String className) {
    mainClass = className;
    VERSION.incrementAndGet();
  }

  /** Takes an integration's word that a package or a class, as it is named here, is machinery. */
  public static void declareMachinery(String name) {
    if (MACHINERY.add(name)) {
      VERSION.incrementAndGet();
    }
  }

  /** Returns a number that changes whenever an answer may have. */
  public static int version() {
    return VERSION.get();
  }

  public static Owner of(Class<?> type) {
    String name = type.getName();
    if (isJdk(type) || isAgent(name)) {
      return Owner.RUNTIME;
    }
    Owner known = ifKnown(name);
    return known != null ? known : decide(name, learn(type));
  }

  public static Owner of(String className) {
    if (isAgent(className)
        || className.startsWith("java.")
        || className.startsWith("jdk.")
        || className.startsWith("sun.")) {
      return Owner.RUNTIME;
    }
    Owner known = ifKnown(className);
    if (known == null) {
      learnLoadedClasses();
      known = ifKnown(className);
    }
    // What cannot be traced to a jar is not known to be a library's.
    return known != null ? known : decide(className, new KnownPackage("", true));
  }

  /** Returns whether a class is known by now not to be the application's. It is safe in a hook. */
  public static boolean isKnownLibrarys(String className) {
    Owner known = ifKnown(className);
    return known != null && known != Owner.APPLICATION;
  }

  /** Returns whose a class is, or null if nothing is known of its package. */
  private static @Nullable Owner ifKnown(String className) {
    int slot = className.hashCode() & (ANSWERS.length - 1);
    int version = VERSION.get();
    Answer answer = ANSWERS[slot];
    if (answer == null || answer.version != version || !answer.className.equals(className)) {
      KnownPackage known = find(packageOf(className));
      answer = new Answer(className, known == null ? null : decide(className, known), version);
      ANSWERS[slot] = answer;
    }
    return answer.owner;
  }

  /** Returns whether nothing but the package of the main class makes a class the application's. */
  public static boolean isApplicationsOnlyByMain(Class<?> type) {
    String name = type.getName();
    KnownPackage known = find(packageOf(name));
    return DECLARED.isEmpty()
        && known != null
        && !known.isInFolder
        && !ROOTS.covers(name)
        && isBesideMain(name);
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == PLATFORM_LOADER || isJdkModule(type.getModule().getName());
  }

  public static boolean isJdkModule(@Nullable String module) {
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }

  private static boolean isAgent(String className) {
    return className.startsWith("jompt.internal.") || className.startsWith("jompt.ompt.");
  }

  private static Owner decide(String className, KnownPackage known) {
    if (DECLARED.covers(className)) {
      return Owner.APPLICATION;
    }
    if (MACHINERY.covers(className)) {
      return Owner.MACHINERY;
    }
    return DECLARED.isEmpty()
            && (known.isInFolder || ROOTS.covers(className) || isBesideMain(className))
        ? Owner.APPLICATION
        : Owner.LIBRARY;
  }

  private static void learnLoadedClasses() {
    Supplier<Class<?>[]> classes = loadedClasses;
    if (classes == null || System.nanoTime() - nextScan < 0) {
      return;
    }
    boolean learned = false;
    for (Class<?> type : classes.get()) {
      if (!type.isArray() && !isJdk(type) && find(packageOf(type.getName())) == null) {
        learned |= find(learn(type).name) != null;
      }
    }
    // A name that is no class's must not cause one scan after another.
    nextScan = System.nanoTime() + (learned ? 0 : NANOS_BETWEEN_SCANS);
  }

  private static KnownPackage learn(Class<?> type) {
    String path = pathOf(type);
    String name = packageOf(type.getName());
    KnownPackage fresh = new KnownPackage(name, path == null ? name.isEmpty() : isFolder(path));
    if (path == null) {
      // A generated class says nothing about the others of its package.
      return fresh;
    }
    if (fresh.isInFolder
        && ROOTS.size() < MAX_ROOTS
        && !MACHINERY.covers(type.getName())
        && ROOTS.add(rootOf(type.getName()))) {
      VERSION.incrementAndGet();
    }
    for (int probe = 0; probe < PROBES; probe++) {
      if (PACKAGES.compareAndSet((name.hashCode() + probe) & (SLOTS - 1), null, fresh)) {
        VERSION.incrementAndGet();
        break;
      }
    }
    return fresh;
  }

  private static @Nullable String pathOf(Class<?> type) {
    try {
      CodeSource source = type.getProtectionDomain().getCodeSource();
      URL location = source == null ? null : source.getLocation();
      return location == null ? null : location.getFile();
    } catch (SecurityException refused) {
      return null;
    }
  }

  /** A folder inside an archive counts, such as a WAR's classes. So does a source file. */
  private static boolean isFolder(String path) {
    return path.endsWith(".java")
        || (path.endsWith("/") && !path.endsWith(".jar!/") && !path.endsWith(".jar/"));
  }

  /** A server's or a test runner's main class says nothing of where the application is. */
  private static boolean isBesideMain(String className) {
    String main = mainClass;
    return main != null && rootOf(main).equals(rootOf(className)) && !MACHINERY.covers(main);
  }

  private static String rootOf(String className) {
    int end = className.indexOf('.', className.indexOf('.') + 1);
    if (end > 0 && SHARED_ROOTS.contains(className.substring(0, end + 1))) {
      end = className.indexOf('.', end + 1);
    }
    return end < 0 ? packageOf(className) : className.substring(0, end);
  }

  private static @Nullable KnownPackage find(String name) {
    for (int probe = 0; probe < PROBES; probe++) {
      KnownPackage known = PACKAGES.get((name.hashCode() + probe) & (SLOTS - 1));
      if (known == null || known.name.equals(name)) {
        return known;
      }
    }
    return null;
  }

  private static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }
}
