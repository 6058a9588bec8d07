package jompt.internal.weaving.library;

import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jompt.internal.bridge.ClassOwners;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.resources.ResourceReader;
import jompt.internal.rules.library.LibraryPool;
import jompt.internal.rules.library.LibraryResource;
import jompt.internal.rules.library.paths.TypedPath;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/**
 * The described libraries, and the copies of them that this JVM has. The doctor reads through it,
 * with or without an agent that watches.
 */
public final class KnownLibraries {
  private static final int MAX_COPIES = 4096;

  private static volatile @Nullable KnownLibraries watched;
  private static @Nullable KnownLibraries unwatched;

  private final List<DescribedLibrary> libraries;
  private final Listener listener;
  private final List<LibraryCopy> copies = new CopyOnWriteArrayList<>();
  private @Nullable LibraryFrames frames;

  /** Hears of the copies as they come and go, one at a time. */
  interface Listener {
    Listener NONE = new Listener() {};

    default void added(LibraryCopy copy) {}

    default void collected(LibraryCopy copy) {}
  }

  KnownLibraries(List<DescribedLibrary> libraries, Listener listener) {
    this.libraries = libraries;
    this.listener = listener;
    for (DescribedLibrary library : libraries) {
      for (Statement statement : library.statements) {
        if (statement.role() == Statement.Role.MACHINERY) {
          ClassOwners.declareMachinery(statement.text());
        }
      }
    }
  }

  /**
   * Returns those of the agent that is watching, or else the built-in ones, fitted to the classes
   * that are loaded now.
   */
  public static KnownLibraries of(Instrumentation instrumentation) {
    KnownLibraries known = watched;
    if (known == null) {
      known = builtIn();
      known.fitLoadedClasses(instrumentation);
    }
    return known;
  }

  private static synchronized KnownLibraries builtIn() {
    if (unwatched == null) {
      unwatched = new KnownLibraries(Integrations.builtIn().libraries, Listener.NONE);
    }
    return unwatched;
  }

  static void setWatched(@Nullable KnownLibraries known) {
    watched = known;
  }

  /** Returns what their frames mean. */
  public synchronized LibraryFrames frames() {
    if (frames == null) {
      frames = new LibraryFrames(libraries);
    }
    return frames;
  }

  /**
   * Returns the pool of an object whose method is a worker's loop, or null for any other object.
   */
  public @Nullable Object poolOfWorker(Object object) {
    for (LibraryCopy copy : usable()) {
      for (TypedPath worker : copy.workers) {
        Object pool = worker.follow(object);
        if (pool != null) {
          return pool;
        }
      }
    }
    return null;
  }

  public @Nullable PoolReader poolReader(Object pool) {
    for (LibraryCopy copy : usable()) {
      for (LibraryPool reader : copy.pools) {
        if (reader.describes(pool)) {
          return reader;
        }
      }
    }
    return null;
  }

  public @Nullable ResourceReader resourceReader(Object resource) {
    for (LibraryCopy copy : usable()) {
      for (LibraryResource reader : copy.resources) {
        if (reader.describes(resource)) {
          return reader;
        }
      }
    }
    return null;
  }

  List<LibraryCopy> usable() {
    List<LibraryCopy> usable = new ArrayList<>();
    for (LibraryCopy copy : copies) {
      if (copy.isUsable()) {
        usable.add(copy);
      }
    }
    return usable;
  }

  /** Returns the loaded classes that have hooks. */
  List<Class<?>> fitLoadedClasses(Instrumentation instrumentation) {
    List<Class<?>> hooked = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      ClassLoader loader = type.getClassLoader();
      if (loader != null && !type.isArray() && !copiesThatHook(loader, type.getName()).isEmpty()) {
        hooked.add(type);
      }
    }
    return hooked;
  }

  /** Fits the copies that a class shows to be there, and returns those that have hooks in it. */
  List<LibraryCopy> copiesThatHook(ClassLoader loader, String className) {
    List<LibraryCopy> hooking = new ArrayList<>(0);
    String simpleName = DescribedLibrary.simpleNameOf(className);
    for (DescribedLibrary library : libraries) {
      String root = library.rootShownBy(className, simpleName);
      LibraryCopy copy = root == null ? null : copyOf(library, root, loader);
      if (copy != null && copy.isUsable() && copy.points.containsKey(className.replace('.', '/'))) {
        hooking.add(copy);
      }
    }
    return hooking;
  }

  /**
   * It holds no lock while it asks the loader for class files, so two threads may fit the same
   * copy, and one of them wins.
   */
  private @Nullable LibraryCopy copyOf(DescribedLibrary library, String root, ClassLoader loader) {
    LibraryCopy known = find(library, root, loader);
    if (known != null) {
      return known;
    }
    LibraryCopy copy = new LibraryCopy(library, root, loader);
    try {
      LibraryFitter.fit(copy, new LoaderView(loader));
    } catch (Mismatch mismatch) {
      copy.mismatch = mismatch.getMessage();
    } catch (RuntimeException | LinkageError fault) {
      copy.mismatch = "its classes cannot be rewritten: " + fault;
    }
    return add(copy, loader);
  }

  private synchronized @Nullable LibraryCopy add(LibraryCopy copy, ClassLoader loader) {
    LibraryCopy known = find(copy.library, copy.root, loader);
    if (known != null) {
      return known;
    }
    for (LibraryCopy old : List.copyOf(copies)) {
      if (old.loader.refersTo(null) && copies.remove(old)) {
        listener.collected(old);
      }
    }
    if (copies.size() >= MAX_COPIES) {
      copy.mismatch = "this JVM has more than " + MAX_COPIES + " copies of libraries";
    }
    if (copy.mismatch == null) {
      declareMachinery(copy);
    }
    // Its hooks are numbered before any other thread can find it.
    listener.added(copy);
    return copies.size() < MAX_COPIES && copies.add(copy) ? copy : null;
  }

  private static void declareMachinery(LibraryCopy copy) {
    if (copy.library.mayBeShaded) {
      ClassOwners.declareMachinery(copy.root.substring(0, copy.root.length() - 1));
      return;
    }
    for (String hooked : copy.points.keySet()) {
      ClassOwners.declareMachinery(hooked.replace('/', '.'));
    }
  }

  private @Nullable LibraryCopy find(DescribedLibrary library, String root, ClassLoader loader) {
    for (LibraryCopy copy : copies) {
      if (copy.library == library && copy.loader.refersTo(loader) && copy.root.equals(root)) {
        return copy;
      }
    }
    return null;
  }
}
