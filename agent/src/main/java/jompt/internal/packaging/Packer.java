package jompt.internal.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Packs its own class path into {@code jompt.jar}, the same bytes for the same input. Maven's
 * plugins cannot rename classes without rewriting them, and take many times as long.
 */
public final class Packer {
  private static final String PRIVATE = "jompt-private/";

  /** The launcher, and the API so that tools compile against the jar. */
  private static final Pattern VISIBLE =
      Pattern.compile("jompt/(ompt/|internal/launcher/|internal/bridge/Running).*");

  private static final Pattern OWN_CLASS = Pattern.compile("jompt/.*\\.class");

  /** The first scrape loads these while the application is likely to be starting too. */
  private static final Pattern SCRAPE_CLASS =
      Pattern.compile("io/(prometheus|micrometer/(core|common|prometheusmetrics))/.*\\.class");

  private static final Pattern BOOT =
      Pattern.compile("jompt/(ompt|internal/(bridge|model|rules))/.*(?<!package-info)\\.class");
  private static final Pattern NOTICE =
      Pattern.compile("(?i)META-INF/(licenses?/.+|[^/]*(licen[cs]e|notice)[^/]*)");

  /** Never used. Each entry of the jar makes opening it slower. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "jompt/(internal/(launcher|packaging)|micrometer/spring)/.*|module-info.class|META-INF/(?!jline/).*"
              + "|net/bytebuddy/(?!jar/asm/).*"
              + "|io/micrometer/(observation|core/(annotation|aop|instrument/(binder|dropwizard)))/(?!MeterBinder).*"
              + "|io/micrometer/registry/otlp/.*/(UnsafeString|api/logs/"
              + "|sdk/metrics/internal/(aggregator|concurrent|debug|descriptor|exemplar|view)/).*"
              + "|org/jctools/(channels|counters|maps|queues/(atomic/)?unpadded)/.*");

  /** What every start reads. Inflating it would cost more time than its size is worth. */
  private static final Pattern STORED =
      Pattern.compile(PRIVATE + "(jompt/.*\\.classdata|net/bytebuddy/.*)");

  private static final String MANIFEST =
      """
      Manifest-Version: 1.0
      Implementation-Title: jompt
      Implementation-Version: %s
      Main-Class: jompt.internal.launcher.Launcher
      Premain-Class: jompt.internal.launcher.Launcher
      Agent-Class: jompt.internal.launcher.Launcher
      Can-Retransform-Classes: true
      Enable-Native-Access: ALL-UNNAMED

      """;

  private final SortedMap<String, byte[]> entries = new TreeMap<>();
  private final SortedSet<String> bootClasses = new TreeSet<>();

  private Packer() {}

  /** Takes the jar to write, the version, the entries' time stamp and the licence file. */
  public static void main(String[] arguments) throws IOException {
    Packer packer = new Packer();
    for (String element : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path source = Path.of(element);
      if (Files.isDirectory(source)) {
        packer.addFolder(source);
      } else {
        packer.addJar(source);
      }
    }
    LibraryEdits.dropUnused(packer.entries, PRIVATE, ".classdata");
    packer.put("META-INF/LICENSE", Files.readAllBytes(Path.of(arguments[3])));
    packer.put(PRIVATE + "boot-classes.txt", String.join("\n", packer.bootClasses).getBytes(UTF_8));
    packer.write(
        Path.of(arguments[0]),
        MANIFEST.replace("%s", arguments[1]),
        OffsetDateTime.parse(arguments[2]).toLocalDateTime());
  }

  private void addFolder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
        add("jompt", name, Files.readAllBytes(file));
      }
    }
  }

  private void addJar(Path jar) throws IOException {
    String library = jar.getFileName().toString().replace(".jar", "");
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (!entry.isDirectory()) {
          add(library, entry.getName(), zip.getInputStream(entry).readAllBytes());
        }
      }
    }
  }

  private void add(String library, String name, byte[] bytes) {
    if (VISIBLE.matcher(name).matches()) {
      put(name, bytes);
    }
    if (OWN_CLASS.matcher(name).matches()) {
      placeWithLambdas(library, RecordMethods.expand(Gates.addTo(bytes)));
    } else if (SCRAPE_CLASS.matcher(name).matches() && !LEFT_OUT.matcher(name).matches()) {
      placeWithLambdas(library, bytes);
    } else {
      place(library, name, bytes);
    }
  }

  private void placeWithLambdas(String library, byte[] classFile) {
    Lambdas.expand(classFile).forEach((type, bytes) -> place(library, type + ".class", bytes));
  }

  private void place(String library, String name, byte[] bytes) {
    if (BOOT.matcher(name).matches()) {
      bootClasses.add(name.replace(".class", ""));
    }
    if (NOTICE.matcher(name).matches()) {
      String file = name.replaceFirst("(?i)META-INF/(licenses?/)?", "");
      put("META-INF/licenses/" + library + "/" + file, bytes);
    }
    if (name.startsWith("META-INF/services/") && !name.contains(".otlp.shaded.")) {
      entries.merge(PRIVATE + name, bytes, Packer::joinLines);
    } else if (!LEFT_OUT.matcher(name).matches()) {
      boolean isClass = name.endsWith(".class");
      put(
          PRIVATE + name + (isClass ? "data" : ""),
          isClass ? LibraryEdits.apply(name, bytes) : bytes);
    }
  }

  private static byte[] joinLines(byte[] first, byte[] second) {
    return (new String(first, UTF_8) + "\n" + new String(second, UTF_8)).getBytes(UTF_8);
  }

  private void put(String name, byte[] bytes) {
    if (entries.put(name, bytes) != null) {
      throw new IllegalStateException("two libraries have the file " + name);
    }
  }

  /** Writes beside the jar first: a JVM may be running from the old one. */
  private void write(Path jar, String manifest, LocalDateTime time) throws IOException {
    Path next = jar.resolveSibling(jar.getFileName() + ".next");
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(next)))) {
      out.setLevel(Deflater.BEST_SPEED);
      writeEntry(out, JarFile.MANIFEST_NAME, manifest.getBytes(UTF_8), time);
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        writeEntry(out, entry.getKey(), entry.getValue(), time);
      }
    }
    Files.move(next, jar, ATOMIC_MOVE);
  }

  private static void writeEntry(ZipOutputStream out, String name, byte[] bytes, LocalDateTime time)
      throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(time);
    if (STORED.matcher(name).matches()) {
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      entry.setMethod(ZipEntry.STORED);
      entry.setSize(bytes.length);
      entry.setCrc(checksum.getValue());
    }
    out.putNextEntry(entry);
    out.write(bytes);
  }
}
