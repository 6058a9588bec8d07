package jompt.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportFileTest {
  @TempDir Path directory;

  @Test
  void aCheckLeavesNothingBehind() throws IOException {
    ReportFile.check(directory.resolve("my report.HTML"));

    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aReportReplacesTheOldOne() throws IOException {
    Path file = Files.writeString(directory.resolve("r.txt"), "jompt report: a longer, older one");

    ReportFile.write(file, "new".getBytes(UTF_8));

    assertThat(file).hasContent("new");
    assertThat(directory.toFile().list()).containsExactly("r.txt");
  }

  @Test
  void aLinkStaysALink() throws IOException {
    Path target = Files.createFile(directory.resolve("target.txt"));
    Path link = Files.createSymbolicLink(directory.resolve("link.txt"), target);

    ReportFile.write(link, "new".getBytes(UTF_8));

    assertThat(link).isSymbolicLink();
    assertThat(target).hasContent("new");
  }

  @Test
  void eachBadPathGetsItsReason() throws IOException {
    assertRefused(directory.resolve("r.pdf"), "its name must end in .html, .json or .txt");
    assertRefused(directory.resolve("missing/r.txt"), "its directory does not exist");
    assertRefused(Files.createDirectory(directory.resolve("folder.json")), "it is a directory");
  }

  private static void assertRefused(Path file, String reason) {
    assertThatIOException()
        .isThrownBy(() -> ReportFile.check(file))
        .withMessage("cannot write the report %s: %s", file, reason);
  }

  @Test
  void anotherFileIsLeftAlone() throws IOException {
    Path file =
        Files.writeString(directory.resolve("package.json"), "{\"schema\":1,\"name\":\"shop\"}");
    assertRefused(file, "it exists and is no report of jompt's. Name another file, or delete it");
    assertThatIOException().isThrownBy(() -> ReportFile.write(file, new byte[1]));
    assertThat(file).content().contains("shop");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rw-rw-rw-"})
  void theModeStays(String mode) throws IOException {
    Path file = Files.createFile(directory.resolve("r.txt"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    ReportFile.write(file, "new".getBytes(UTF_8));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file))).isEqualTo(mode);
  }
}
