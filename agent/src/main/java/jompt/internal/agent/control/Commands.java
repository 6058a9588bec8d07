package jompt.internal.agent.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.instrument.Instrumentation;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jompt.internal.agent.control.Controlled.Running;
import jompt.internal.agent.control.Message.Command;
import jompt.internal.agent.control.Message.Tag;
import jompt.internal.inspection.Inspector;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.listing.ThreadListing;
import jompt.internal.tools.diagnosis.rounds.Examination;
import jompt.internal.tools.findings.Figures;
import jompt.internal.tools.history.Range;
import jompt.internal.tools.report.ReportFormat;
import jompt.ompt.Ompt;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/** Carries out one connection's commands inside the watched JVM. */
final class Commands implements AutoCloseable {
  /** The connections for whose sake alone the agent watches. It detaches when the last one goes. */
  private static final Set<Commands> BORROWERS = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Instrumentation instrumentation;
  private final Controlled agent;
  private boolean hasAskedToWatch;
  private boolean hasLooked;
  private @Nullable Statistics lastShown;

  Commands(Instrumentation instrumentation, Controlled agent) {
    this.instrumentation = instrumentation;
    this.agent = agent;
  }

  Message answer(Message request) {
    try {
      List<String> words = request.rows(Tag.COMMAND).get(0);
      String argument = words.get(1);
      return switch (Command.valueOf(words.get(0))) {
        case ATTACH -> attach(argument);
        case DETACH -> detach();
        case DOCTOR -> doctor();
        case REPORT -> report(ReportFormat.valueOf(argument), Range.WHOLE);
        case REPORT_RANGE ->
            report(
                ReportFormat.valueOf(argument),
                new Range(unlessEmpty(words.get(2)), unlessEmpty(words.get(3))));
        case THREADS -> threads(ReportFormat.valueOf(argument));
        case TOP -> overview();
        case STACK -> stackOf(watch().ompt(), Long.parseLong(argument));
      };
    } catch (IllegalArgumentException | IllegalStateException refusal) {
      return new Message().add(Tag.REFUSAL, String.valueOf(refusal.getMessage()));
    } catch (InterruptedException | RuntimeException | Error fault) {
      return new Message().add(Tag.REFUSAL, "the agent failed: " + fault);
    }
  }

  private Message attach(String options) {
    synchronized (BORROWERS) {
      if (!BORROWERS.isEmpty()) {
        BORROWERS.clear();
        agent.detach();
      }
      List<String> lines = agent.attach(options);
      return new Message().addEach(agent.running().isPresent() ? Tag.TEXT : Tag.REFUSAL, lines);
    }
  }

  private Message detach() {
    synchronized (BORROWERS) {
      BORROWERS.clear();
      return new Message().add(Tag.TEXT, agent.detach() ? "detached" : "jompt was not watching");
    }
  }

  /** Rewrites no class of a JVM that is not watched: a hung one is best left as it is. */
  private Message doctor() throws InterruptedException {
    Optional<Running> running = agent.running();
    Examination examination =
        running.isPresent()
            ? running.get().doctor().examine()
            : Examination.of(new Inspector(instrumentation, null));
    List<Finding> findings =
        running.isPresent()
            ? running.get().findings().get()
            : examination.hangs().stream().map(Diagnosis::finding).toList();
    List<String> bottleneck =
        running.map(watching -> watching.reports().bottleneckNow()).orElse(List.of());
    return new Message()
        .addActive(findings)
        .addEach(Tag.TEXT, bottleneck)
        .addEach(Tag.WAIT, examination.waits())
        .addEach(Tag.GAP, examination.gaps());
  }

  /** Like the doctor, it rewrites no class of a JVM that is not watched. */
  private Message threads(ReportFormat format) {
    Optional<Running> running = agent.running();
    ThreadListing listing =
        ThreadListing.of(
            running.isPresent()
                ? running.get().ompt().waits()
                : new Inspector(instrumentation, null));
    return new Message()
        .add(Tag.TEXT, format == ReportFormat.JSON ? listing.toJson() : listing.toText());
  }

  private static @Nullable String unlessEmpty(String text) {
    return text.isEmpty() ? null : text;
  }

  private Message report(ReportFormat format, Range range) throws InterruptedException {
    if (!range.equals(Range.WHOLE) && agent.running().isEmpty()) {
      throw new IllegalStateException(
          "jompt is not watching this JVM, so it has no history. Attach first, or leave out the range.");
    }
    Running running = watchAndLook();
    Message reply =
        new Message()
            .add(Tag.TEXT, new String(running.reports().render(format, range, true), UTF_8));
    return isBorrowing()
        ? reply.add(Tag.GAP, "jompt was not watching, so it covers one second. Attach for more.")
        : reply;
  }

  private Message overview() throws InterruptedException {
    Running running = watchAndLook();
    Statistics now = running.ompt().statistics();
    List<ThreadSnapshot> threads = running.ompt().snapshot();
    OverviewTables tables =
        new OverviewTables(Objects.requireNonNullElse(lastShown, now), now, running.countsTasks());
    lastShown = now;
    String title =
        "%s  for %s  %s"
            .formatted(
                Figures.count(threads.size(), "thread"),
                Figures.duration(now.uptimeNanos()),
                isBorrowing() ? "watching until you quit" : running.description());
    return new Overview(
            title,
            running.reports().bottleneckNow(),
            running.findings().get(),
            tables.with(threads))
        .toMessage();
  }

  private static Message stackOf(Ompt ompt, long threadId) {
    Message reply = new Message();
    for (ThreadSnapshot each : ompt.snapshot()) {
      if (each.thread().id() == threadId) {
        reply.addEach(Tag.TEXT, ompt.logicalStack(each.thread().javaThread()));
      }
    }
    return reply;
  }

  /** Whoever has only just come should not have to wait for {@code stall} to hear of a hang. */
  private Running watchAndLook() throws InterruptedException {
    Running running = watch();
    if (isBorrowing() && !hasLooked) {
      hasLooked = true;
      running.doctor().examine();
    }
    return running;
  }

  /** Returns the running agent. On a connection's first use, starts it if need be. */
  private Running watch() {
    synchronized (BORROWERS) {
      List<String> said = List.of("jompt has been detached");
      if (!hasAskedToWatch && (agent.running().isEmpty() || !BORROWERS.isEmpty())) {
        said = agent.running().isEmpty() ? agent.attach("port=off,mode=metrics") : said;
        BORROWERS.add(this);
      }
      hasAskedToWatch = true;
      String reason = String.join("\n", said);
      return agent.running().orElseThrow(() -> new IllegalStateException(reason));
    }
  }

  private boolean isBorrowing() {
    synchronized (BORROWERS) {
      return BORROWERS.contains(this);
    }
  }

  @Override
  public void close() {
    synchronized (BORROWERS) {
      if (BORROWERS.remove(this) && BORROWERS.isEmpty()) {
        agent.detach();
      }
    }
  }
}
