package jompt.it.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.parsers.DocumentBuilderFactory;
import jompt.it.harness.Child;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The XML reports that JUnit, Surefire and Gradle all write. */
final class TestResults {
  private TestResults() {}

  /** Maps each test's name to its failure, which is empty if it passed. */
  static Map<String, String> in(Path folder) throws Exception {
    Map<String, String> failures = new TreeMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "TEST-*.xml")) {
      for (Path file : files) {
        NodeList tests =
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName("testcase");
        for (int i = 0; i < tests.getLength(); i++) {
          Element test = (Element) tests.item(i);
          failures.put(
              test.getAttribute("name").replace("()", ""),
              textOf(test, "failure") + textOf(test, "error"));
        }
      }
    }
    return failures;
  }

  /** Checks what became of the tests in {@code junit/HungTests}. */
  static void assertHungTestsAreExplained(Path folder, Child build) throws Exception {
    assertThat(folder).as("%s", build).exists();
    Map<String, String> failures = in(folder);
    assertThat(failures.get("timesOut"))
        .contains(
            "TimeoutException",
            "timed out after 4 seconds",
            "jompt looked after",
            "pool_starvation",
            "starveAPool");
    assertThat(failures.get("timesOutOnItsOwnThread"))
        .contains(
            "timed out after 4 seconds",
            "jompt looked after",
            "lock_upgrade",
            "timesOutOnItsOwnThread");
    assertThat(failures.get("timesOutInAnAssertion"))
        .contains("timed out after 4000 ms", "jompt looked after", "lock_upgrade");
    assertThat(failures.get("hangsWithNoTimeOut"))
        .contains("HungTests.hangsWithNoTimeOut hangs", "lock_upgrade", "upgradeALock");
    assertThat(failures.get("waitsLongAndPasses")).isEmpty();
    assertThat(failures.get("failsPlainly"))
        .contains("my call timed out")
        .doesNotContain("jompt looked", "jompt could");
    assertThat(build.out() + build.err())
        .contains(
            "[jompt] HungTests.hangsWithNoTimeOut hangs.",
            "[jompt] HungTests.waitsLongAndPasses is still");
  }

  private static String textOf(Element test, String tag) {
    NodeList found = test.getElementsByTagName(tag);
    return found.getLength() == 0 ? "" : found.item(0).getTextContent();
  }
}
