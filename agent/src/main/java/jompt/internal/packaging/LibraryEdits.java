package jompt.internal.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/**
 * Keeps our copies of the metrics libraries away from what is the application's: its logging, its
 * Prometheus settings and {@code sun.misc.Unsafe}. They have no switch for any of these.
 */
final class LibraryEdits {
  private static final String OPEN_TELEMETRY = "io/micrometer/registry/otlp/shaded/";
  private static final Pattern OPEN_TELEMETRY_CLASS = Pattern.compile(OPEN_TELEMETRY + "[\\w/$]+");
  private static final String MICROMETER_LOGGER =
      "io/micrometer/common/util/internal/logging/JdkLogger";
  private static final String SETTINGS_LOADER =
      "io/prometheus/metrics/config/PrometheusPropertiesLoader";
  private static final String SETTINGS_STAND_IN =
      "jompt/internal/tools/metrics/DefaultPrometheusProperties";
  private static final Map<String, String> LOGGING_STAND_INS =
      Map.of(
          "java/util/logging/Logger", "jompt/internal/tools/metrics/MuteLogger",
          "java/util/logging/Level", "jompt/internal/tools/metrics/MuteLogger$Severity");

  private LibraryEdits() {}

  /** Returns a class file as the jar should have it. */
  static byte[] apply(String name, byte[] classFile) {
    if (name.equals(ReaderEdit.CLASS_FILE)) {
      return ReaderEdit.apply(classFile);
    }
    if (!name.startsWith("io/")) {
      return classFile;
    }
    String text = new String(classFile, ISO_8859_1);
    boolean logs =
        (name.startsWith(OPEN_TELEMETRY) || name.startsWith(MICROMETER_LOGGER))
            && text.contains("java/util/logging/");
    if (!logs && !text.contains(SETTINGS_LOADER)) {
      return classFile;
    }
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile)
        .accept(
            new ClassRemapper(
                new Redirects(writer), new SimpleRemapper(Opcodes.ASM9, LOGGING_STAND_INS)),
            0);
    return writer.toByteArray();
  }

  /** Drops the OpenTelemetry classes that nothing refers to, such as those for traces and logs. */
  static void dropUnused(Map<String, byte[]> entries, String prefix, String suffix) {
    Set<String> used = new HashSet<>();
    Deque<String> toRead =
        new ArrayDeque<>(
            entries.keySet().stream()
                .filter(
                    name ->
                        name.startsWith(prefix + "io/micrometer/registry/otlp/")
                            && !name.contains(OPEN_TELEMETRY))
                .toList());
    while (!toRead.isEmpty()) {
      byte[] classFile = entries.getOrDefault(toRead.pop(), new byte[0]);
      OPEN_TELEMETRY_CLASS
          .matcher(new String(classFile, ISO_8859_1))
          .results()
          .map(type -> prefix + type.group() + suffix)
          .filter(used::add)
          .forEach(toRead::add);
    }
    entries
        .keySet()
        .removeIf(
            name ->
                name.startsWith(prefix + OPEN_TELEMETRY)
                    && name.endsWith(suffix)
                    && !used.contains(name));
  }

  private static final class Redirects extends ClassVisitor {
    Redirects(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new MethodVisitor(
          api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String method, String type, boolean isInterface) {
          boolean loadsSettings = owner.equals(SETTINGS_LOADER) && method.equals("load");
          super.visitMethodInsn(
              opcode,
              loadsSettings ? SETTINGS_STAND_IN : owner,
              method.equals("createUnsafeEncoder") ? "createFallbackEncoder" : method,
              type,
              isInterface);
        }
      };
    }
  }
}
