package conformance.mapping;

import static conformance.mapping.MonitorRows.ONE_HOLD;
import static conformance.mapping.OddClasses.classFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_1;
import static org.objectweb.asm.Opcodes.V1_4;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V1_6;
import static org.objectweb.asm.Opcodes.V1_7;

import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rewriting of call sites survives any class file, class loader and module. */
class CallSiteRows extends Stage {
  private static final int[] VERSIONS = {V1_1, V1_4, V1_5, V1_6, V1_7, V17};

  private final Object monitor = named("monitor", new Object());

  /** Sees the boot loader's classes only. */
  private static class IsolatedLoader extends ClassLoader {
    IsolatedLoader() {
      super(null);
    }

    Class<?> define(byte[] classFile) {
      return defineClass(OddClasses.NAME, classFile, 0, classFile.length);
    }
  }

  /** Sees {@code java.*} only, as an OSGi bundle's does. */
  private static final class StrictLoader extends IsolatedLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("java.")) {
        throw new ClassNotFoundException(name);
      }
      return super.loadClass(name, resolve);
    }
  }

  @Test
  void aBlockOfAnyVersionInAnIsolatedLoader() {
    for (int version : VERSIONS) {
      assertThat(transcriptOfCall(define(classFile(version, 0, OddClasses::block))))
          .as("version %d", version & 0xFFFF)
          .isEqualTo(ONE_HOLD);
    }
  }

  @Test
  void aStaticSynchronizedMethodOfAnyVersion() {
    for (int version : VERSIONS) {
      Class<?> type = define(classFile(version, ACC_SYNCHRONIZED, method -> {}));

      assertThat(transcriptOfCall(named("monitor", type)))
          .as("version %d", version & 0xFFFF)
          .satisfiesAnyOf(
              transcript -> assertThat(transcript).isEqualTo(ONE_HOLD),
              // Before Java 5, code cannot name its own class as a constant.
              transcript -> assertThat(transcript + (version & 0xFFFF)).isIn("45", "48"));
    }
  }

  @Test
  void aSubroutineRunsAsBefore() {
    assertThat(transcriptOfCall(define(classFile(V1_4, 0, OddClasses::blockWithSubroutine))))
        .isIn(ONE_HOLD, "");
  }

  @Test
  void aMethodWithNoRoomForHooksIsLeftAlone() {
    assertThat(transcriptOfCall(define(classFile(V17, 0, OddClasses::hugeBlock)))).isEmpty();
  }

  @Test
  void anEnterWithNoExitFailsAsBefore() {
    Class<?> type = define(classFile(V17, 0, OddClasses::enter));

    Thread thread = run(() -> expect(IllegalMonitorStateException.class, () -> call(type)));

    assertThat(transcriptOf(thread)).isIn(ONE_HOLD, "");
  }

  @Test
  void anExitWithNoEnterFailsAsBefore() {
    Class<?> type = define(classFile(V17, 0, OddClasses::exit));

    Thread thread = run(() -> expect(IllegalMonitorStateException.class, () -> call(type)));

    assertThat(transcriptOf(thread)).isEmpty();
  }

  @Test
  void aSynchronizedMethodThatOverwritesItsFirstLocalReleases() {
    Class<?> type =
        named("monitor", define(classFile(V17, ACC_SYNCHRONIZED, OddClasses::overwriteAndThrow)));

    Thread thread = run(() -> expect(NullPointerException.class, () -> call(type)));

    assertThat(transcriptOf(thread)).isIn(ONE_HOLD, "");
  }

  @Test
  void aNullMonitorFailsAsBefore() throws Exception {
    Class<?> type = define(classFile(V17, 0, OddClasses::block));

    Thread thread = run(() -> expect(NullPointerException.class, () -> call(type, null)));

    assertThat(events(thread, "mutex_acquired"))
        .noneMatch(event -> event.text("kind").equals("critical"));
  }

  @Test
  void aClassWhoseLoaderCannotSeeTheAgentRunsAsBefore() {
    Class<?> type = new StrictLoader().define(classFile(V17, 0, OddClasses::block));

    assertThat(transcriptOfCall(type)).isIn(ONE_HOLD, "");
  }

  @Test
  void aClassOfANamedModule(@TempDir Path folder) throws IOException, ClassNotFoundException {
    Files.write(folder.resolve("module-info.class"), OddClasses.moduleInfo("odd"));
    Files.createDirectory(folder.resolve("odd"));
    Files.write(folder.resolve("odd/Odd.class"), classFile(V17, 0, OddClasses::block));
    Configuration modules =
        ModuleLayer.boot()
            .configuration()
            .resolve(ModuleFinder.of(folder), ModuleFinder.of(), Set.of("odd"));
    ClassLoader loader =
        ModuleLayer.boot().defineModulesWithOneLoader(modules, null).findLoader("odd");

    Class<?> type = loader.loadClass(OddClasses.NAME);

    assertThat(type.getModule().getName()).isEqualTo("odd");
    assertThat(transcriptOfCall(type)).isEqualTo(ONE_HOLD);
  }

  /** With no declared id, its serial form depends on its methods' modifiers. */
  @SuppressWarnings("serial")
  static final class Saved implements Serializable {
    public synchronized void touch() {}
  }

  @Test
  void aSerialFormStaysTheSame() {
    long withoutTheAgent = 9121473094254119038L;

    assertThat(ObjectStreamClass.lookup(Saved.class).getSerialVersionUID())
        .isEqualTo(withoutTheAgent);
  }

  private static Class<?> define(byte[] classFile) {
    return new IsolatedLoader().define(classFile);
  }

  private String transcriptOfCall(Class<?> type) {
    return transcriptOf(run(() -> call(type)));
  }

  private void call(Class<?> type) throws Exception {
    call(type, monitor);
  }

  private static void call(Class<?> type, Object argument) throws Exception {
    try {
      type.getMethod("run", Object.class).invoke(null, argument);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Exception thrown ? thrown : e;
    }
  }
}
