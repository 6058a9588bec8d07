package jompt.ompt.findings;

import java.time.Instant;
import java.util.List;
import jompt.internal.bridge.RunningApi;
import jompt.internal.bridge.RunningFindings;
import org.jspecify.annotations.Nullable;

/**
 * One diagnosis, from its start to its end.
 *
 * @param kind its name in reports and metrics, such as {@code hot_lock}
 * @param proven whether it follows from the facts for certain, rather than from a threshold
 * @param message what is wrong, in plain words and with the measured figure
 * @param advice what to do about it
 * @param threads the names of the threads concerned
 * @param sites the places in the code concerned, the most telling first
 * @param stacks those of the threads concerned
 * @param since when it began
 * @param until when it ended, or null while it holds
 * @param codeOnly the message and the advice without {@linkplain ApplicationData the application's
 *     data}
 */
public record Finding(
    String kind,
    boolean proven,
    String message,
    String advice,
    List<String> threads,
    List<String> sites,
    List<Stack> stacks,
    Instant since,
    @Nullable Instant until,
    Wording codeOnly) {
  /** A message and its advice. */
  public record Wording(String message, String advice) {}

  /**
   * A stack that some threads share.
   *
   * @param threads their names
   * @param frames innermost first
   */
  public record Stack(List<String> threads, List<String> frames) {
    /** Copies the lists. */
    public Stack {
      threads = List.copyOf(threads);
      frames = List.copyOf(frames);
    }
  }

  /** Copies the lists. */
  public Finding {
    threads = List.copyOf(threads);
    sites = List.copyOf(sites);
    stacks = List.copyOf(stacks);
  }

  /**
   * Creates one that begins now. The message and the advice may have {@linkplain
   * ApplicationData#mark marks}.
   */
  public Finding(
      String kind,
      boolean proven,
      boolean active,
      String message,
      String advice,
      List<String> threads,
      List<String> sites) {
    this(
        kind,
        proven,
        ApplicationData.shown(message),
        ApplicationData.shown(advice),
        threads,
        sites,
        List.of(),
        Instant.now(),
        active ? null : Instant.now(),
        new Wording(ApplicationData.hidden(message), ApplicationData.hidden(advice)));
  }

  /**
   * Returns the running agent's findings, the ended ones too; none if no agent watches this JVM.
   */
  public static List<Finding> readAll() {
    return RunningApi.readAll(RunningFindings.class, Finding.class);
  }

  /** Returns whether it still holds. */
  public boolean active() {
    return until == null;
  }

  /** Returns this finding with other stacks. */
  public Finding withStacks(List<Stack> others) {
    return new Finding(
        kind, proven, message, advice, threads, sites, others, since, until, codeOnly);
  }

  /** Returns this finding with another start and end. */
  public Finding during(Instant start, @Nullable Instant end) {
    return new Finding(kind, proven, message, advice, threads, sites, stacks, start, end, codeOnly);
  }

  /** Returns this finding as one that has ended. */
  public Finding cleared() {
    return active() ? during(since, Instant.now()) : this;
  }

  /** Returns this finding without threads' names, exception messages and remote addresses. */
  public Finding withoutData() {
    List<Stack> nameless =
        stacks.stream().map(stack -> new Stack(List.of(), stack.frames())).toList();
    return new Finding(
        kind,
        proven,
        codeOnly.message(),
        codeOnly.advice(),
        List.of(),
        sites,
        nameless,
        since,
        until,
        codeOnly);
  }
}
