package jompt.internal.classfiles;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetransformationTest {
  static class Base {}

  static class Derived extends Base {}

  static class OnlyForTheInitializer {}

  /** Linking it loads {@link Derived}, to verify that it is a {@link Base}. */
  static class Target {
    static final Class<?> INITIALIZED = OnlyForTheInitializer.class;

    static Base make() {
      return new Derived();
    }
  }

  @Test
  void aClassIsLinkedButNotInitializedBeforeTheJvmCopiesItsCode() throws Exception {
    List<String> loaded = new ArrayList<>();
    URL classes = Target.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes}, null) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
          }
        }) {
      Class<?> target = loader.loadClass(Target.class.getName());
      assertThat(loaded).containsExactly(Target.class.getName());
      List<String> loadedByThen = new ArrayList<>();
      Object jvm =
          Proxy.newProxyInstance(
              null,
              new Class<?>[] {Instrumentation.class},
              (proxy, method, arguments) -> loadedByThen.addAll(loaded));

      assertThat(Retransformation.of((Instrumentation) jvm, List.of(target))).isEmpty();

      assertThat(loadedByThen)
          .contains(Derived.class.getName())
          .doesNotContain(OnlyForTheInitializer.class.getName());
    }
  }
}
