package jompt.it.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

class JarIT {
  @Test
  void theApplicationCanSeeOnlyTheLauncherAndTheApi() throws IOException {
    assertThat(entries())
        .filteredOn(name -> name.endsWith(".class") || !name.startsWith("jompt-private/"))
        .contains("jompt/ompt/Tool.class")
        .allMatch(
            name ->
                name.matches("jompt/(ompt/|internal/launcher/|internal/bridge/Running).*")
                    || name.matches("META-INF/(MANIFEST.MF|LICENSE|licenses/.*)"));
  }

  @Test
  void theLauncherLoadsOnJava8SoThatItCanRefuseIt() throws IOException {
    try (ZipFile jar = new ZipFile(Project.JAR.toFile())) {
      ClassReader launcher =
          new ClassReader(
              jar.getInputStream(jar.getEntry("jompt/internal/launcher/Launcher.class")));

      assertThat(launcher.readUnsignedShort(6)).isEqualTo(Opcodes.V1_8);
    }
  }

  @Test
  void theNoticeNamesEveryBundledPackage() throws IOException {
    String notice;
    try (ZipFile jar = new ZipFile(Project.JAR.toFile())) {
      ZipEntry entry = jar.getEntry("META-INF/licenses/jompt/THIRD-PARTY.txt");
      notice = new String(jar.getInputStream(entry).readAllBytes(), UTF_8);
    }
    List<String> packages =
        entries().stream()
            .filter(name -> name.endsWith(".classdata") && !name.startsWith("jompt-private/jompt/"))
            .map(name -> name.replaceAll("jompt-private/(picocli|[^/]+/[^/]+)/.*", "$1"))
            .map(name -> name.replace('/', '.'))
            .distinct()
            .toList();

    assertThat(packages).contains("net.bytebuddy");
    assertThat(notice).contains(packages);
  }

  private static List<String> entries() throws IOException {
    try (ZipFile jar = new ZipFile(Project.JAR.toFile())) {
      return jar.stream().map(ZipEntry::getName).toList();
    }
  }
}
