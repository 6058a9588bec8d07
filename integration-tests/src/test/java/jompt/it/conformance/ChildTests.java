package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import conformance.JUnitMain;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Project;
import org.junit.jupiter.api.DynamicTest;

/** Reports the tests that {@link JUnitMain} ran in a child JVM as tests of this one. */
final class ChildTests {
  private ChildTests() {}

  static Stream<DynamicTest> of(Child child) {
    Properties results = new Properties();
    try {
      results.load(new StringReader(Project.read(child.succeeded().file(JUnitMain.RESULTS))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    assertThat(results).as("the tests of %s", child).isNotEmpty();
    return results.stringPropertyNames().stream()
        .sorted()
        .map(name -> dynamicTest(name, () -> requirePassed(name, results.getProperty(name))));
  }

  private static void requirePassed(String name, String failure) {
    if (!failure.isEmpty()) {
      fail(name + ": " + failure);
    }
  }
}
