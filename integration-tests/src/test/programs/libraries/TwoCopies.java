import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Takes 1 unit from the first jar's commons-pool2 and 2 from the second's, each in its own loader, and then drops both. The second loader is the first's child, and prefers its own classes. */
public class TwoCopies {
  static final TreeSet<String> LOADED = new TreeSet<>();
  static final List<Object> KEPT = new ArrayList<>();
  static final List<WeakReference<ClassLoader>> LOADERS = new ArrayList<>();

  public static void main(String[] jars) throws Exception {
    for (int i = 0; i < jars.length; i++) {
      use(Path.of(jars[i]).toUri().toURL(), i + 1);
    }
    System.out.println("loaded " + LOADED);
    System.in.read();
    KEPT.clear();
    while (LOADERS.stream().anyMatch(loader -> !loader.refersTo(null))) {
      System.gc();
      Thread.sleep(50);
    }
    System.out.println("collected");
  }

  static void use(URL jar, int units) throws Exception {
    ClassLoader parent = LOADERS.isEmpty() ? ClassLoader.getPlatformClassLoader() : LOADERS.get(0).get();
    ClassLoader loader = new URLClassLoader(new URL[] {jar}, parent) {
      @Override protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("org.apache.")) {
          return super.loadClass(name, resolve);
        }
        LOADED.add(units + ":" + name);
        Class<?> known = findLoadedClass(name);
        return known != null ? known : findClass(name);
      }
    };
    LOADERS.add(new WeakReference<>(loader));
    Thread.currentThread().setContextClassLoader(loader);
    Class<?> factory = loader.loadClass("org.apache.commons.pool2.PooledObjectFactory");
    var wrap = loader.loadClass("org.apache.commons.pool2.impl.DefaultPooledObject").getConstructor(Object.class);
    Class<?> configType = loader.loadClass("org.apache.commons.pool2.impl.GenericObjectPoolConfig");
    Object config = configType.getConstructor().newInstance();
    configType.getMethod("setJmxEnabled", boolean.class).invoke(config, false);
    Class<?> type = loader.loadClass("org.apache.commons.pool2.impl.GenericObjectPool");
    Object pool = type.getConstructor(factory, configType).newInstance(
        Proxy.newProxyInstance(loader, new Class<?>[] {factory}, (self, method, arguments) ->
            method.getName().equals("makeObject") ? wrap.newInstance(new Object()) : Boolean.TRUE),
        config);
    KEPT.add(pool);
    for (int i = 0; i < units; i++) {
      KEPT.add(type.getMethod("borrowObject").invoke(pool));
    }
    Thread.currentThread().setContextClassLoader(null);
  }
}
