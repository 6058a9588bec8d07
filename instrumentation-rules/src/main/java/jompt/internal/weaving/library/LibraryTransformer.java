package jompt.internal.weaving.library;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jompt.internal.classfiles.Retransformation;
import jompt.internal.rules.library.LibraryCalls;
import jompt.internal.rules.library.LibraryHookTable;
import jompt.internal.rules.library.LibraryWrappers;
import jompt.internal.rules.library.paths.TypedPath;
import jompt.internal.weaving.application.HookClasses;
import org.jspecify.annotations.Nullable;

/** Weaves the hooks of each copy of a library that fits, and says which do not. */
public final class LibraryTransformer implements ClassFileTransformer {
  private final List<DescribedLibrary> libraries = new ArrayList<>();
  private final ClassLoader ownLoader = LibraryTransformer.class.getClassLoader();
  private final KnownLibraries known;
  private final BiConsumer<String, Boolean> ruleStates;
  private final Consumer<String> warnings;

  // Guarded by the monitor of known.
  private final Set<String> seen = new HashSet<>();
  private final Set<String> misfits = new HashSet<>();
  private final List<LibraryCopy> active = new ArrayList<>();
  private boolean isUninstalled;

  /** The warnings may come while a class is loading, so they must only be queued. */
  public LibraryTransformer(
      Integrations integrations,
      Predicate<String> wanted,
      BiConsumer<String, Boolean> ruleStates,
      Consumer<String> warnings) {
    for (DescribedLibrary library : integrations.libraries) {
      if (wanted.test(library.name)) {
        libraries.add(library);
      }
    }
    this.ruleStates = ruleStates;
    this.warnings = warnings;
    known =
        new KnownLibraries(
            libraries,
            new KnownLibraries.Listener() {
              @Override
              public void added(LibraryCopy copy) {
                activate(copy);
              }

              @Override
              public void collected(LibraryCopy copy) {
                deactivate(copy);
              }
            });
  }

  public void install(Instrumentation instrumentation) {
    KnownLibraries.setWatched(known);
    instrumentation.addTransformer(this, true);
    Retransformation.of(instrumentation, known.fitLoadedClasses(instrumentation))
        .forEach(
            (type, refusal) ->
                leaveOut(
                    known.copiesThatHook(type.getClassLoader(), type.getName()),
                    "the JVM refused " + type.getName() + ": " + refusal));
  }

  /**
   * Says which of the user's descriptions have met none of their classes, as a mistyped package
   * would.
   */
  public void reportUnused() {
    synchronized (known) {
      for (DescribedLibrary library : libraries) {
        if (!library.isBuiltIn && seen.add(library.name)) {
          warnings.accept(
              "rule "
                  + library.name
                  + " was never used: none of its classes was loaded from "
                  + (library.mayBeShaded ? "*." : "")
                  + library.packagePrefix
                  + "*");
        }
      }
    }
  }

  /** Restores the classes. */
  public void uninstall(Instrumentation instrumentation) {
    instrumentation.removeTransformer(this);
    KnownLibraries.setWatched(null);
    List<Class<?>> woven = known.fitLoadedClasses(instrumentation);
    synchronized (known) {
      isUninstalled = true;
      List.copyOf(active).forEach(this::deactivate);
    }
    Retransformation.of(instrumentation, woven);
  }

  @Override
  @SuppressWarnings("removal") // The application's own permissions may not reach the class files.
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (loader == null || loader == ownLoader || name == null) {
      return null;
    }
    if (System.getSecurityManager() == null) {
      return weave(loader, name, classFile);
    }
    return AccessController.doPrivileged(
        (PrivilegedAction<byte @Nullable []>) () -> weave(loader, name, classFile));
  }

  private byte @Nullable [] weave(ClassLoader loader, String name, byte[] classFile) {
    List<LibraryCopy> copies = known.copiesThatHook(loader, name.replace('/', '.'));
    if (copies.isEmpty()) {
      return null;
    }
    List<HookPoint> points = new ArrayList<>();
    for (LibraryCopy copy : copies) {
      points.addAll(copy.points.getOrDefault(name, List.of()));
    }
    try {
      LoaderView classes = new LoaderView(loader);
      ClassOutline defined = new ClassOutline(classFile);
      // Paths were checked against the class files, so those must be what the loader defines.
      if (!defined.fields.entrySet().containsAll(classes.require(name).fields.entrySet())) {
        throw new Mismatch(name.replace('/', '.') + " has other fields than its class file");
      }
      return LibraryClassWeaver.weave(defined, points, classes);
    } catch (Mismatch mismatch) {
      leaveOut(copies, String.valueOf(mismatch.getMessage()));
    } catch (RuntimeException | LinkageError | VirtualMachineError fault) {
      leaveOut(copies, name.replace('/', '.') + " cannot be rewritten: " + fault);
    }
    return null;
  }

  private void activate(LibraryCopy copy) {
    seen.add(copy.library.name);
    if (copy.mismatch == null && !isUninstalled && !LibraryHookTable.add(copy.hooks())) {
      copy.mismatch = "there is no room for more hooks";
    }
    if (copy.mismatch != null) {
      warn(copy);
    } else if (!isUninstalled) {
      HookClasses.define(LibraryCalls.class, LibraryCalls.DEFINED_AS);
      active.add(copy);
      publishWrappers();
      ruleStates.accept(copy.library.name, !misfits.contains(copy.library.name));
    }
  }

  private void deactivate(LibraryCopy copy) {
    if (active.remove(copy)) {
      LibraryHookTable.remove(copy.hooks());
      publishWrappers();
    }
  }

  private void leaveOut(List<LibraryCopy> copies, String reason) {
    synchronized (known) {
      for (LibraryCopy copy : copies) {
        copy.mismatch = reason;
        deactivate(copy);
        warn(copy);
      }
    }
  }

  private void warn(LibraryCopy copy) {
    if (misfits.add(copy.library.name)) {
      ruleStates.accept(copy.library.name, false);
      warnings.accept(
          "rule "
              + copy.library.name
              + " is switched off, so its library is not watched: "
              + copy.mismatch);
    }
  }

  private void publishWrappers() {
    List<TypedPath> wrappers = new ArrayList<>();
    for (LibraryCopy copy : active) {
      wrappers.addAll(copy.wrappers);
    }
    LibraryWrappers.set(wrappers);
  }
}
