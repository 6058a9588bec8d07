package jompt.internal.weaving.library;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The class files that one class loader sees. It holds the loader, so it lives only while a library
 * is fitted or a class is woven.
 */
final class LoaderView {
  private static final String OBJECT = "java/lang/Object";

  private final ClassLoader loader;
  private final Map<String, Optional<ClassOutline>> outlines = new HashMap<>();

  LoaderView(ClassLoader loader) {
    this.loader = loader;
  }

  @Nullable ClassOutline find(String name) {
    Optional<ClassOutline> outline = outlines.get(name);
    if (outline == null) {
      outline = Optional.ofNullable(read(name));
      outlines.put(name, outline);
    }
    return outline.orElse(null);
  }

  ClassOutline require(String name) {
    ClassOutline outline = find(name);
    if (outline == null) {
      throw new Mismatch(
          "there is no class " + name.replace('/', '.') + " among its loader's resources");
    }
    return outline;
  }

  /** Returns a class and its superclasses, upwards. */
  List<String> lineageOf(String name) {
    List<String> lineage = new ArrayList<>();
    for (String type = name;
        type != null && !lineage.contains(type);
        type = require(type).superName) {
      lineage.add(type);
    }
    return lineage;
  }

  /** Returns the nearest superclass of both. The verifier takes any object for an interface. */
  String commonSuperclass(String first, String second) {
    if (first.equals(OBJECT) || second.equals(OBJECT)) {
      return OBJECT;
    }
    List<String> shared = lineageOf(first);
    shared.retainAll(lineageOf(second));
    return shared.isEmpty() ? OBJECT : shared.get(0);
  }

  private @Nullable ClassOutline read(String name) {
    String file = name + ".class";
    try (InputStream in = open(file)) {
      return in == null ? null : new ClassOutline(in.readAllBytes());
    } catch (IOException unreadable) {
      throw new Mismatch(file + " cannot be read: " + unreadable);
    }
  }

  private @Nullable InputStream open(String file) throws IOException {
    if (file.startsWith("java/")) {
      return ClassLoader.getPlatformClassLoader().getResourceAsStream(file);
    }
    // A loader may prefer its own classes to its parent's, and not do so with its resources.
    URL own = loader instanceof URLClassLoader urls ? urls.findResource(file) : null;
    if (own == null || own.toString().equals(String.valueOf(loader.getResource(file)))) {
      return loader.getResourceAsStream(file);
    }
    URLConnection connection = own.openConnection();
    connection.setUseCaches(false);
    return connection.getInputStream();
  }
}
