package jompt.internal.weaving.library;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.rules.library.LibraryHook;
import jompt.internal.rules.library.LibraryPool;
import jompt.internal.rules.library.LibraryResource;
import jompt.internal.rules.library.paths.TypedPath;
import org.jspecify.annotations.Nullable;

/**
 * One class loader's copy of a library, with all that its description has become. It holds the
 * loader weakly.
 */
final class LibraryCopy {
  final DescribedLibrary library;

  /** Its package, with a dot after it. */
  final String root;

  final WeakReference<ClassLoader> loader;

  /** By the internal name of the class. */
  final Map<String, List<HookPoint>> points = new HashMap<>();

  final List<LibraryPool> pools = new ArrayList<>();
  final List<LibraryResource> resources = new ArrayList<>();
  final List<TypedPath> wrappers = new ArrayList<>();

  /** From a worker to its pool. */
  final List<TypedPath> workers = new ArrayList<>();

  /** Why it is left out, if it is. */
  volatile @Nullable String mismatch;

  LibraryCopy(DescribedLibrary library, String root, ClassLoader loader) {
    this.library = library;
    this.root = root;
    this.loader = new WeakReference<>(loader);
  }

  List<LibraryHook> hooks() {
    List<LibraryHook> hooks = new ArrayList<>();
    for (List<HookPoint> ofClass : points.values()) {
      for (HookPoint point : ofClass) {
        hooks.add(point.hook());
      }
    }
    return hooks;
  }

  boolean isUsable() {
    return mismatch == null && !loader.refersTo(null);
  }
}
