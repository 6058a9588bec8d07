package jompt.internal.agent.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import jompt.internal.agent.PackedFiles;
import jompt.internal.agent.cli.jvm.CannotLook;
import jompt.internal.agent.cli.jvm.Connection;
import jompt.internal.agent.cli.top.Top;
import jompt.internal.agent.control.Message;
import jompt.internal.agent.control.Message.Tag;
import jompt.internal.tools.compare.Comparison;
import jompt.internal.tools.compare.Thresholds;
import jompt.internal.tools.report.ReportFile;
import jompt.internal.tools.report.ReportFormat;
import jompt.internal.tools.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The commands and their arguments. */
@Command(
    name = "java -jar jompt.jar",
    description = "Shows what the threads of a running JVM do, and who is to blame when they wait.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    synopsisSubcommandLabel = "COMMAND")
public final class Main implements Callable<Integer> {
  private static final int SOME_FINDINGS = 1;
  private static final int WORSE = 1;
  private static final int COULD_NOT_LOOK = 2;
  private static final int HELP_WIDTH = 120;
  private static final String PID = "The JVM's process id. Without it, the JVMs are listed.";

  private static final String TIME =
      ": an instant such as 2030-01-31T10:15:30Z, or a duration before now such as 90s.";

  private Main() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] arguments) {
    // JLine finds its terminal providers through this loader.
    Thread.currentThread().setContextClassLoader(Main.class.getClassLoader());
    CommandLine commandLine = new CommandLine(new Main());
    String options = jompt.internal.agent.options.Option.usage().replace("%", "%%");
    List<CommandLine> commands = new ArrayList<>(commandLine.getSubcommands().values());
    commands.add(commandLine);
    for (CommandLine command : commands) {
      command.getCommandSpec().version("jompt " + PackedFiles.version());
      boolean takesOptions =
          command.getParent() == null || command.getCommandName().equals("attach");
      command
          .getCommandSpec()
          .usageMessage()
          .width(HELP_WIDTH)
          .footer(takesOptions ? "%n" + options : "");
    }
    commandLine
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler((failure, line, parsed) -> fail(failure));
    System.exit(commandLine.execute(arguments));
  }

  private static int fail(Throwable failure) {
    String reason =
        failure instanceof CannotLook
                || failure instanceof IOException
                || failure instanceof IllegalArgumentException
            ? String.valueOf(failure.getMessage())
            : failure.toString();
    reason.lines().forEach(line -> System.err.println("jompt: " + Printable.of(line)));
    return COULD_NOT_LOOK;
  }

  @Override
  public Integer call() {
    System.out.println(
        "Commands: attach, detach, doctor, threads, top, report, compare. Add --help for more.");
    listJvms();
    return 0;
  }

  @Command(description = "Starts watching a running JVM, and prints the URL of its metrics.")
  int attach(
      @Parameters(paramLabel = "PID", arity = "0..1", index = "0", description = PID)
          @Nullable Long pid,
      @Parameters(
              paramLabel = "key=value,...",
              arity = "0..*",
              index = "1..*",
              description = "The agent's options.")
          @Nullable List<String> options)
      throws IOException {
    return tell(pid, Message.Command.ATTACH, options == null ? "" : String.join(",", options));
  }

  @Command(
      description = "Restores the JVM's classes, ends the agent's threads and closes its port.")
  int detach(@Parameters(paramLabel = "PID", arity = "0..1", description = PID) @Nullable Long pid)
      throws IOException {
    return tell(pid, Message.Command.DETACH, "");
  }

  private static int tell(@Nullable Long pid, Message.Command command, String argument)
      throws IOException {
    return withJvm(
        pid,
        jvm -> {
          jvm.ask(command, argument)
              .texts(Tag.TEXT)
              .forEach(line -> System.out.println("JVM " + pid + ": " + line));
          return 0;
        });
  }

  @Command(
      description =
          "Explains what hangs now. Exits with 0: no findings, 1: some, 2: could not look.")
  int doctor(
      @Parameters(paramLabel = "PID", arity = "0..1", description = PID) @Nullable Long pid,
      @Option(names = "--json", description = "Prints one JSON object.") boolean asJson)
      throws IOException {
    int code =
        withJvm(
            pid,
            jvm -> {
              DoctorReply reply = DoctorReply.from(jvm.pid(), jvm.ask(Message.Command.DOCTOR, ""));
              System.out.println(asJson ? reply.toJson() : reply.toText());
              return reply.findings().isEmpty() ? 0 : SOME_FINDINGS;
            });
    // A script whose PID came out empty must not hear that all is well.
    return pid == null ? COULD_NOT_LOOK : code;
  }

  @Command(description = "Lists every thread, grouped by stack, with what it waits for.")
  int threads(
      @Parameters(paramLabel = "PID", arity = "0..1", description = PID) @Nullable Long pid,
      @Option(names = "--json", description = "Prints one JSON object.") boolean asJson)
      throws IOException {
    return withJvm(
        pid,
        jvm -> {
          String format = (asJson ? ReportFormat.JSON : ReportFormat.TEXT).name();
          print(jvm.ask(Message.Command.THREADS, format).texts(Tag.TEXT).get(0).lines().toList());
          return 0;
        });
  }

  @Command(
      description =
          "Says what grew between two JSON reports. Exits with 0: no worse, 1: worse, 2: could not compare.")
  int compare(
      @Parameters(paramLabel = "OLD.json", index = "0", description = "The earlier run's report.")
          Path oldReport,
      @Parameters(paramLabel = "NEW.json", index = "1", description = "The later run's report.")
          Path newReport,
      @Option(
              names = "--wait-factor",
              paramLabel = "N",
              description = "How many times a wait, a queue or an elapsed time must grow.")
          @Nullable Double waitFactor,
      @Option(
              names = "--work-factor",
              paramLabel = "N",
              description = "How many times work must grow.")
          @Nullable Double workFactor,
      @Option(
              names = "--min-share",
              paramLabel = "N",
              description = "The least growth that counts, as a share of the new run.")
          @Nullable Double minShare)
      throws IOException {
    Thresholds thresholds =
        new Thresholds(
            Objects.requireNonNullElse(waitFactor, Thresholds.DEFAULT.waitFactor()),
            Objects.requireNonNullElse(workFactor, Thresholds.DEFAULT.workFactor()),
            Objects.requireNonNullElse(minShare, Thresholds.DEFAULT.minShare()));
    Comparison comparison = Comparison.of(oldReport, newReport, thresholds);
    print(comparison.lines());
    return comparison.isWorse() ? WORSE : 0;
  }

  private static void print(List<String> lines) {
    lines.forEach(line -> System.out.println(Printable.of(line)));
  }

  @Command(
      description =
          "Shows the bottleneck, pools, resources, locks, barriers, threads and findings, live.")
  int top(
      @Parameters(paramLabel = "PID", arity = "0..1", description = PID) @Nullable Long pid,
      @Option(names = "--once", description = "Prints one frame, as without a terminal.")
          boolean once)
      throws IOException {
    return withJvm(
        pid,
        jvm -> {
          new Top(jvm).run(once);
          return 0;
        });
  }

  @Command(description = "Writes the report so far, or that of a time range.")
  int report(
      @Parameters(paramLabel = "PID", arity = "0..1", index = "0", description = PID)
          @Nullable Long pid,
      @Parameters(
              paramLabel = "FILE",
              arity = "0..1",
              index = "1",
              description = "Ends in .html, .json or .txt.")
          @Nullable Path file,
      @Option(
              names = "--from",
              paramLabel = "T",
              defaultValue = "",
              description = "The range's start" + TIME)
          String from,
      @Option(
              names = "--to",
              paramLabel = "T",
              defaultValue = "",
              description = "Its end. The default is now.")
          String to)
      throws IOException {
    if (pid == null) {
      listJvms();
      return 0;
    }
    if (file == null) {
      throw new CannotLook("report needs a FILE too, such as report.html.");
    }
    ReportFile.check(file);
    String format = ReportFormat.of(file).orElseThrow().name();
    return withJvm(
        pid,
        jvm -> {
          Message reply =
              from.isEmpty() && to.isEmpty()
                  ? jvm.ask(Message.Command.REPORT, format)
                  : jvm.ask(Message.Command.REPORT_RANGE, format, from, to);
          ReportFile.write(file, reply.texts(Tag.TEXT).get(0).getBytes(StandardCharsets.UTF_8));
          System.out.println("Wrote " + file + ".");
          reply.texts(Tag.GAP).forEach(System.out::println);
          return 0;
        });
  }

  private interface Action {
    int run(Connection jvm) throws IOException;
  }

  private static int withJvm(@Nullable Long pid, Action action) throws IOException {
    if (pid == null) {
      listJvms();
      return 0;
    }
    requireAttachModule();
    try (Connection jvm = new Connection(pid)) {
      return action.run(jvm);
    }
  }

  private static void listJvms() {
    requireAttachModule();
    JvmList.print();
  }

  private static void requireAttachModule() {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new CannotLook(
          "this Java lacks the module jdk.attach. Run the command with a JDK's java.");
    }
  }
}
