package jompt.it.recipes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.Test;

/** What a container brings: a JVM with few modules, and namespaces of its own. */
class ImagesIT {
  private static final Program HANG = Program.named("scenarios/hangs/LockCycle");

  @Test
  void aSmallImageIsWatchedAndDiagnosedFromOutside() {
    Path folder = Project.newFolder("image");
    Jdk jdk = Jdk.current();
    Command.of("sh", "-ec", Recipe.under("recipes.md", "A small runtime image"))
        .env("PATH", jdk.home().resolve("bin") + ":" + System.getenv("PATH"))
        .in(folder)
        .run()
        .succeeded();
    Jdk image = new Jdk(jdk.version(), folder.resolve("runtime"));
    assertThat(Path.of(image.tool("jcmd"))).doesNotExist();

    try (Child hung = HANG.on(image).quick().agent("stall=1s").start()) {
      hung.awaitErr("lock_deadlock");
      assertThat(hung.scrape().sum("jompt_findings", "kind=lock_deadlock")).isEqualTo(1);
      assertThat(Command.jompt(jdk, "doctor", hung.pid()).run().out())
          .contains("lock_deadlock (proven)");
    }
  }

  @Test
  void attachReachesAnotherMountAndPidNamespace() {
    Jdk jdk = Jdk.newest();
    Path unshare = Requires.program("unshare");
    Object[] namespaces = {"--map-root-user", "--mount", "--pid", "--kill-child", "--mount-proc"};
    boolean allowed = Command.of(unshare).args(namespaces).args("true").run().exitCode() == 0;
    if (!allowed) {
      System.err.println("SKIPPED: the test that needs the kernel's leave to create namespaces");
    }
    assumeTrue(allowed);
    // As in a container, it is process 1, has a /tmp of its own, and cannot see jompt's jar.
    String enter =
        "mount -t tmpfs none \"$1\" && mount -t tmpfs none /tmp && cp ./*.class /tmp && cd /tmp && exec \"$2\" -XX:TieredStopAtLevel=1 -cp . Contained";
    try (Child container =
        Command.of(unshare)
            .args(namespaces)
            .args("sh", "-c", enter, "sh", Project.JAR.getParent(), jdk.tool("java"))
            .in(Program.named("recipes/Contained").classPath().get(0))
            .start()) {
      container.awaitOut("pid=1\n");
      long pid =
          ProcessHandle.of(container.pid())
              .orElseThrow()
              .children()
              .findFirst()
              .orElseThrow()
              .pid();

      String recipe = Recipe.under("recipes.md", "A JVM in a container, from the host");
      Command fromTheHost =
          Command.of("sh", "-ec", recipe.replace("PID", Long.toString(pid)))
              .env("PATH", jdk.home().resolve("bin") + ":" + System.getenv("PATH"))
              .in(Project.JAR.getParent());
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(fromTheHost.run().out())
                      .contains("watching in mode=metrics", "lock_upgrade (proven)"));
      Command.jompt(jdk, "detach", pid).run().succeeded();
    }
  }

  @Test
  void anAotCacheIsCheapByTheRecipeAndOtherwiseGetsAWarning() throws IOException {
    Jdk jdk = Jdk.of(25);
    Path folder = Project.newFolder("aot");
    Path classes = Program.named("harm/Contends").classPath().get(0);
    Command.jdkTool(jdk, "jar", "cfe", folder.resolve("app.jar"), "Contends", "-C", classes, ".")
        .run()
        .succeeded();
    Files.copy(Project.JAR, folder.resolve("jompt.jar"));
    String recipe = Recipe.under("recipes.md", "An AOT cache");

    for (boolean links : List.of(false, true)) {
      Child child =
          Command.of("sh", "-ec", links ? recipe.replace("-XX:-AOTClassLinking", "") : recipe)
              .env("PATH", jdk.home().resolve("bin") + ":" + System.getenv("PATH"))
              .env("JOMPT_PORT", "off")
              .in(folder)
              .run()
              .succeeded();

      assertThat(child.err()).contains("[jompt] watching");
      assertThat(child.err().contains("the AOT cache has loaded ForkJoinTask")).isEqualTo(links);
    }
  }
}
