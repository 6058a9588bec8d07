package jompt.it.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Maven;
import jompt.it.harness.Metrics;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;

/** The binder in applications that have their own copy of the API. */
class BinderIT {
  private static final Path BINDER = Project.jarOf("micrometer-binder");
  private static final Path BRIDGE = Project.jarOf("ompt-bridge");
  private static final String IMPORTS =
      """
     import io.micrometer.core.instrument.*;
     import io.micrometer.prometheusmetrics.*;
     import jakarta.servlet.*;
     import jakarta.servlet.http.*;
     import jompt.micrometer.JomptMeters;
     """;
  private static final String SERVLET =
      """
     public class Scrape extends HttpServlet {
       final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

       public void init() {
         Metrics.addRegistry(registry);
         new java.util.concurrent.Phaser(1).arriveAndAwaitAdvance();
         System.out.println("copyInTheWar=" + (jompt.ompt.Ompt.class.getClassLoader() == getClass().getClassLoader()));
         jompt.ompt.Ompt.find().ifPresent(ompt -> System.out.println("state=" + ompt.getState().state().omptName()));
       }

       protected void doGet(HttpServletRequest request, HttpServletResponse response) throws java.io.IOException {
         registry.scrape(response.getOutputStream());
       }
     }
     """;
  private static final String WEB_XML =
      """
     <web-app metadata-complete="true">
       <absolute-ordering/>
       <listener><listener-class>JomptListener</listener-class></listener>
       <servlet><servlet-name>s</servlet-name><servlet-class>Scrape</servlet-class><load-on-startup>1</load-on-startup></servlet>
       <servlet-mapping><servlet-name>s</servlet-name><url-pattern>/metrics</url-pattern></servlet-mapping>
     </web-app>
     """;

  @Test
  void seesAnAgentThatIsAttachedLaterAndThenDetached() {
    Jdk jdk = Jdk.newest();
    try (Child child =
        Program.named("monitoring/OwnRegistry", BINDER, BRIDGE).on(jdk).quick().start()) {
      assertThat(child.awaitOut(" up").printed("found")).isEqualTo("false");
      assertThat(scrape(child).samples()).isEmpty();

      Command.jompt(jdk, "attach", child.pid(), "port=off").run().succeeded();

      assertThat(child.pressEnter().awaitOut("asked").out())
          .contains("state=wait_latch sameId=true counted=true");
      awaitScrape(
          child,
          metrics ->
              assertThat(metrics.value("jompt_threads", "pool=waiter", "state=wait_latch"))
                  .isOne());

      Command.jompt(jdk, "detach", child.pid()).run().succeeded();

      awaitScrape(child, metrics -> assertThat(metrics.samples()).isEmpty());
    }
  }

  @Test
  void worksInAWarAsTheDocsShow() throws IOException {
    Program host = Program.named("monitoring/WarHost");
    Jdk jdk = Jdk.newest();
    Path war = war(host);
    try (Child child = host.on(jdk).quick().agent("port=off").args(war).start();
        Child attachedLater = host.on(jdk).quick().args(war).start()) {
      assertThat(child.awaitOut(" up").out()).contains("copyInTheWar=true", "state=work_");
      awaitScrape(
          child,
          metrics -> {
            assertThat(metrics.value("jompt_barrier_phases_total", "barrier~Scrape.init")).isOne();
            assertThat(metrics.value("jompt_barrier_wait_seconds_bucket", "le=+Inf")).isOne();
          });
      assertThat(child.succeeded().err()).doesNotContain("jompt-meters");

      assertThat(attachedLater.awaitOut(" up").out()).doesNotContain("state=");
      Command.jompt(jdk, "attach", attachedLater.pid(), "port=off").run().succeeded();
      awaitScrape(
          attachedLater, metrics -> assertThat(metrics.sum("jompt_rule_active")).isPositive());
    }
  }

  private static Path war(Program host) throws IOException {
    Path war = Project.newFolder("war");
    Path lib = Files.createDirectories(war.resolve("WEB-INF/lib"));
    List<Path> jars =
        new ArrayList<>(Maven.resolve("io.micrometer:micrometer-registry-prometheus:1.16.5"));
    jars.addAll(List.of(BINDER, BRIDGE));
    for (Path jar : jars) {
      Files.copy(jar, lib.resolve(jar.getFileName()));
    }
    String recipe =
        Pattern.compile("(?s)public class JomptListener.*?(?=```)")
            .matcher(Project.read(Project.ROOT.resolve("docs/monitoring.md")))
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    Project.write(war.resolve("WEB-INF/web.xml"), WEB_XML);
    Command.jdkTool(
            Jdk.current(),
            "javac",
            "-proc:none",
            "--release",
            17,
            "-d",
            war.resolve("WEB-INF/classes"),
            "-cp",
            host.joinedClassPath() + File.pathSeparator + new Program("", jars).joinedClassPath(),
            Project.write(war.resolve("JomptListener.java"), IMPORTS + recipe),
            Project.write(war.resolve("Scrape.java"), IMPORTS + SERVLET))
        .run()
        .succeeded();
    return war;
  }

  private static void awaitScrape(Child child, Consumer<Metrics> assertions) {
    await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> assertions.accept(scrape(child)));
  }

  private static Metrics scrape(Child child) {
    return Metrics.scrape(URI.create("http://127.0.0.1:" + child.printed("port") + "/metrics"));
  }
}
