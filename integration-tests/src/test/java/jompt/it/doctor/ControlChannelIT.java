package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jcmd;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The command line reaches a JVM wherever it runs, and whatever state it is in. */
class ControlChannelIT {
  private static final Program SHOP = Program.named("doctor/BusyShop");

  @Test
  void interruptsEndNoThreadOfTheAgents() {
    try (Child jvm =
        Program.named("agent/InterruptsEveryone")
            .on(Jdk.current())
            .quick()
            .flags("-XX:+DisableAttachMechanism")
            .agent("events=e.jsonl,trace=t.pftrace,report=r.txt,incidents=i")
            .start()) {
      jvm.awaitOut("before=");
      Cli.soon().until(() -> Cli.run("top", jvm.pid(), "--once").exitCode() == 0);
      assertThat(Cli.run("doctor", jvm.pid()).exitCode()).isIn(0, 1);
      assertThat(jvm.scrape().sum("jompt_rule_active")).isPositive();
      List<String> threads =
          jvm.succeeded().out().lines().map(line -> line.replaceFirst("\\w+=", "")).toList();
      assertThat(threads.get(1)).isEqualTo(threads.get(0)).contains("jompt-listener");
      assertThat(jvm.agentLines()).hasSize(1);
      assertThat(jvm.file("e.jsonl")).content().contains("task_create");
      assertThat(jvm.file("r.txt")).isNotEmptyFile();
    }
  }

  @OnEachJdk
  void looksAtAnUnwatchedJvmThatIsStuckInShutdown(Jdk jdk) {
    try (Child jvm = Program.named("agent/CannotExit").on(jdk).quick().start()) {
      Child doctor = Cli.run("doctor", jvm.awaitOut("stuck").pid());
      assertThat(doctor.exitCode()).as("%s", doctor).isIn(0, 1);
      assertThat(doctor.out()).contains("CannotExit.stopService");
      assertThat(Cli.run("attach", jvm.pid(), "port=off").succeeded().out()).contains("watching");
    }
  }

  @Test
  void attachesFromAFolderWithAnyNameToAJvmInAnyLocale() {
    // A shell makes the folder, since this JVM's own locale may not be able to name it.
    String attach =
        "d=$(printf 'a=b/\\303\\251'); mkdir -p $d && cp \"$1\" $d && exec \"$0\" -jar $d/jompt.jar attach $2 port=off";
    try (Child jvm = SHOP.on(Jdk.current()).quick().env("LC_ALL", "C").start()) {
      Child command =
          Command.of(
                  Requires.program("sh"),
                  "-c",
                  attach,
                  Jdk.current().tool("java"),
                  Project.JAR,
                  jvm.awaitOut("open").pid())
              .env("LC_ALL", "C.UTF-8")
              .run();
      assertThat(command.succeeded().out()).contains("watching");
    }
  }

  /** The JVM has its own process ids and its own /tmp, cannot see the jar, and has no JDK tools. */
  @Test
  void reachesASmallRuntimeInAContainer() throws IOException {
    Path unshare = Requires.program("unshare");
    // No installation can grant this, so it is skipped even where skipping is otherwise an error.
    Assumptions.assumeTrue(
        Command.of(unshare, "-rmpf", "--mount-proc", "true").run().exitCode() == 0,
        "user, mount and PID namespaces");
    Path folder = Project.newFolder("container");
    Command.jdkTool(
            Jdk.current(),
            "jlink",
            "--add-modules",
            "java.base,java.instrument",
            "--output",
            folder.resolve("jre"))
        .run()
        .succeeded();
    Files.copy(SHOP.classPath().get(0).resolve("BusyShop.class"), folder.resolve("BusyShop.class"));
    String inside =
        "mount --bind . /mnt && cd /mnt && mount -t tmpfs none \"$0\" && mount -t tmpfs none /tmp && exec jre/bin/java -XX:TieredStopAtLevel=1 BusyShop";
    try (Child container =
        Command.of(unshare, "-rmpf", "--mount-proc", "sh", "-c", inside, Project.JAR.getParent())
            .in(folder)
            .start()) {
      long pid =
          ProcessHandle.of(container.awaitOut("open").pid())
              .orElseThrow()
              .children()
              .findFirst()
              .orElseThrow()
              .pid();
      assertThat(
              new ObjectMapper()
                  .readTree(Cli.run("threads", pid, "--json").succeeded().out())
                  .get("groups")
                  .toString())
          .contains("slow-packer", "BusyShop.pack");
      Cli.run("attach", pid, "port=0").succeeded();
      container.awaitMetrics(
          metrics -> assertThat(metrics.sum("jompt_lock_wait_seconds_count")).isPositive());
      Path tmp = Path.of("/proc/" + pid + "/root/tmp");
      Cli.soon()
          .untilAsserted(
              () -> assertThat(tmp).isDirectoryRecursivelyContaining("glob:**/.jompt-*/1-*"));
      // Without the JDK's socket, only the agent's own can answer.
      Files.delete(tmp.resolve(".java_pid1"));
      Child report = Cli.run("report", pid, "r.json").succeeded();
      assertThat(report.file("r.json")).content().contains("BusyShop");
      assertThat(Cli.run("detach", pid).succeeded().out()).contains("detached");
      container.succeeded();
    }
  }

  @Test
  @Tag("long")
  void metaspaceLevelsOffOverManyAttaches() {
    try (Child jvm = SHOP.on(Jdk.newest()).quick().timeout(Duration.ofMinutes(30)).start()) {
      jvm.awaitOut("open");
      long afterFifty = metaspaceAfter(50, jvm);
      long afterAll = metaspaceAfter(150, jvm);
      System.out.printf(
          "metaspace: %s KB after 50 attaches, %s KB after 200%n", afterFifty, afterAll);
      assertThat(afterAll).isLessThan(afterFifty + 2_048);
    }
  }

  private static long metaspaceAfter(int attaches, Child jvm) {
    for (int i = 0; i < attaches; i++) {
      Cli.run("attach", jvm.pid(), "port=0").succeeded();
      Cli.run("detach", jvm.pid()).succeeded();
      if (i % 10 == 9) {
        // The JVM frees the old versions of rewritten classes only when it unloads classes.
        Jcmd.run(Jdk.newest(), jvm, "GC.run");
      }
    }
    return Long.parseLong(
        Jcmd.run(Jdk.newest(), jvm, "VM.info")
            .replaceFirst("(?s).*?Metaspace +used (\\d+)K.*", "$1"));
  }

  @Test
  void clearsOnlyTheSocketsThatNobodyListensOn() throws IOException {
    Path folder =
        Files.createDirectories(
            Path.of("/tmp/.jompt-" + System.getProperty("user.name")),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    // No process here has these ids, as with JVMs in other namespaces.
    Path live = folder.resolve("999999998-" + ProcessHandle.current().pid() + "-1");
    Path dead = folder.resolve("999999999-" + ProcessHandle.current().pid() + "-1");
    try (ServerSocketChannel listening = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      // Under another name until it listens, or a neighbouring test's JVM might clear it.
      Path early = folder.resolve("early-" + ProcessHandle.current().pid());
      listening.bind(UnixDomainSocketAddress.of(early));
      Files.move(early, live);
      ServerSocketChannel.open(StandardProtocolFamily.UNIX)
          .bind(UnixDomainSocketAddress.of(dead))
          .close();
      try (Child jvm = SHOP.on(Jdk.current()).quick().agent().start()) {
        Cli.soon()
            .untilAsserted(
                () -> assertThat(folder).isDirectoryContaining("glob:**/" + jvm.pid() + "-*"));
        assertThat(dead).doesNotExist();
        assertThat(live).exists();
        jvm.succeeded();
      }
    } finally {
      Files.deleteIfExists(live);
    }
  }
}
