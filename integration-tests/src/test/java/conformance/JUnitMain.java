package conformance;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Has JUnit run the test classes that its arguments name, and leaves the results in a file. */
public final class JUnitMain implements TestExecutionListener {
  /** Maps each test that ran to its failure, or to nothing. */
  public static final String RESULTS = "results.properties";

  private final Properties results = new Properties();

  public static void main(String[] classNames) throws IOException {
    // The suite's own settings would run these tests side by side, on a pool that the agent sees.
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request().enableImplicitConfigurationParameters(false);
    for (String name : classNames) {
      request.selectors(selectClass(name));
    }
    JUnitMain listener = new JUnitMain();
    LauncherConfig onlyJupiter =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build();
    LauncherFactory.create(onlyJupiter).execute(request.build(), listener);
    try (Writer out = Files.newBufferedWriter(Path.of(RESULTS))) {
      listener.results.store(out, null);
    }
    System.exit(0);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    System.out.println(nameOf(test)); // After a hang, the last line says where.
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    StringWriter failure = new StringWriter();
    result.getThrowable().ifPresent(thrown -> thrown.printStackTrace(new PrintWriter(failure)));
    if (test.isTest() || result.getThrowable().isPresent()) {
      String ownFrames = failure.toString().replaceAll("(?m)^\tat (org\\.|java\\.base/).*\n", "");
      results.setProperty(nameOf(test), ownFrames);
    }
  }

  private static String nameOf(TestIdentifier test) {
    return test.getSource().orElse(null) instanceof MethodSource method
        ? method.getJavaClass().getSimpleName() + "." + method.getMethodName()
        : test.getDisplayName();
  }
}
