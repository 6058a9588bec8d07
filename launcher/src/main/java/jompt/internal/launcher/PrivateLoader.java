package jompt.internal.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.Enumeration;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent and its libraries from the jar's {@code jompt-private} folder, where no other
 * loader or class path scanner recognises them. Its parent is the platform loader, so it never sees
 * the application's copy of a library either.
 */
final class PrivateLoader extends ClassLoader {
  private static final String FOLDER = "jompt-private/";

  static {
    registerAsParallelCapable();
  }

  // Stays open, so that classes still load after the file has been replaced or deleted.
  private final ZipFile jar;
  private final URL location;
  private final ProtectionDomain domain;

  PrivateLoader(File file) throws IOException {
    super("jompt", getPlatformClassLoader());
    jar = new ZipFile(file);
    location = file.toURI().toURL();
    Permissions permissions = new Permissions();
    permissions.add(new AllPermission());
    domain = new ProtectionDomain(new CodeSource(location, (Certificate[]) null), permissions);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ZipEntry entry = entry(name.replace('.', '/') + ".class");
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = jar.getInputStream(entry)) {
      byte[] bytes = in.readNBytes((int) entry.getSize());
      return defineClass(name, bytes, 0, bytes.length, domain);
    } catch (IOException unreadable) {
      throw new ClassNotFoundException(name, unreadable);
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = entry(name);
    try {
      return entry == null ? super.getResourceAsStream(name) : jar.getInputStream(entry);
    } catch (IOException unreadable) {
      return null;
    }
  }

  @Override
  protected @Nullable URL findResource(String name) {
    ZipEntry entry = entry(name);
    try {
      return entry == null ? null : URI.create("jar:" + location + "!/" + entry.getName()).toURL();
    } catch (MalformedURLException | IllegalArgumentException notAUrl) {
      return null;
    }
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    URL url = findResource(name);
    return url == null
        ? Collections.emptyEnumeration()
        : Collections.enumeration(Collections.singleton(url));
  }

  private @Nullable ZipEntry entry(String name) {
    return jar.getEntry(FOLDER + (name.endsWith(".class") ? name + "data" : name));
  }
}
