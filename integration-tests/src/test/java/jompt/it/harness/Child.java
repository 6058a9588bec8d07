package jompt.it.harness;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A child process. It is killed, with its descendants, at its time-out or when closed. */
public final class Child implements AutoCloseable {
  private static final Pattern URL = Pattern.compile("\\[jompt].*?(http://\\S+)/metrics");
  private static final Pattern TOKEN = Pattern.compile("\\?token=(\\S+)");
  private static final int SHOWN_CHARACTERS = 6_000;

  private final Process process;
  private final String command;
  private final Path directory;
  private final Path logs;
  private final Duration timeout;
  private volatile boolean timedOut;

  Child(Process process, String command, Path directory, Path logs, Duration timeout) {
    this.process = process;
    this.command = command;
    this.directory = directory;
    this.logs = logs;
    this.timeout = timeout;
    Thread watchdog = new Thread(this::killAtTimeout, "watchdog-" + process.pid());
    watchdog.setDaemon(true);
    watchdog.start();
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Returns a file in its working directory. */
  public Path file(String name) {
    return directory.resolve(name);
  }

  /** Returns its standard output so far. */
  public String out() {
    return Project.read(logs.resolve("stdout"));
  }

  /** Returns its standard error so far. */
  public String err() {
    return Project.read(logs.resolve("stderr"));
  }

  /** Returns the lines on standard error, but for those that only say that the machine is busy. */
  public List<String> errLines() {
    return err().lines().filter(line -> !line.startsWith("[jompt] short_of_cores")).toList();
  }

  /** Returns the agent's among them. */
  public List<String> agentLines() {
    return errLines().stream().filter(line -> line.startsWith("[jompt]")).toList();
  }

  /** Returns the word that follows {@code key=} in its output. */
  public String printed(String key) {
    return Pattern.compile(Pattern.quote(key) + "=(\\w+)")
        .matcher(out())
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError("Did not print " + key + "=: " + this))
        .group(1);
  }

  public Child awaitOut(String text) {
    return awaitText(this::out, text);
  }

  public Child awaitErr(String text) {
    return awaitText(this::err, text);
  }

  /** Waits for the agent's start line, and returns the URL of a path on the latest server. */
  public URI urlWithoutToken(String path) {
    awaitErr("/metrics");
    MatchResult last = URL.matcher(err()).results().reduce((first, second) -> second).orElseThrow();
    return URI.create(last.group(1) + path);
  }

  /** Waits for the agent's start line, and returns the token that opens the application's data. */
  public String token() {
    awaitErr("/metrics");
    return TOKEN
        .matcher(err())
        .results()
        .reduce((first, second) -> second)
        .map(last -> last.group(1))
        .orElse("");
  }

  /** Returns the URL of a path on the latest server, with the token unless it is the metrics'. */
  public URI url(String path) {
    return urlWithoutToken(
        path.equals("/metrics")
            ? path
            : path + (path.contains("?") ? "&" : "?") + "token=" + token());
  }

  public Metrics scrape() {
    return Metrics.scrape(url("/metrics"));
  }

  /** Scrapes until some assertions hold. */
  public void awaitMetrics(Consumer<Metrics> assertions) {
    await()
        .atMost(Duration.ofSeconds(30))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(() -> assertions.accept(scrape()));
  }

  /** Closes its standard input. A program that ends in {@code System.in.read()} then goes on. */
  public Child closeInput() {
    try {
      process.getOutputStream().close();
      return this;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Writes a newline to its standard input, which lets one {@code System.in.read()} return. */
  public Child pressEnter() {
    try {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
      return this;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Closes its input and waits for its end. Fails if that took the time-out's kill. */
  public Child awaitExit() {
    closeInput();
    process.onExit().join();
    assertThat(timedOut).withFailMessage(() -> "Killed after " + timeout + ": " + this).isFalse();
    return this;
  }

  /** Sends SIGTERM and waits for its end. */
  public Child terminate() {
    process.toHandle().destroy();
    process.onExit().join();
    return awaitExit();
  }

  public int exitCode() {
    return awaitExit().process.exitValue();
  }

  /** Waits for its end, and fails with its output unless the exit code is 0. */
  public Child succeeded() {
    assertThat(exitCode()).withFailMessage(() -> "Exit code " + exitCode() + ": " + this).isZero();
    return this;
  }

  /** Sends SIGKILL and waits for its end. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  @Override
  public String toString() {
    return command + "\n--- output in " + logs + "\n" + tail(out()) + "--- error\n" + tail(err());
  }

  private Child awaitText(Supplier<String> stream, String text) {
    await()
        .forever()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .until(() -> !isAlive() || stream.get().contains(text));
    assertThat(stream.get())
        .withFailMessage(() -> "Ended without printing \"" + text + "\": " + this)
        .contains(text);
    return this;
  }

  private void killAtTimeout() {
    try {
      timedOut = !process.waitFor(timeout.toMillis(), MILLISECONDS);
    } catch (InterruptedException interrupted) {
      timedOut = true;
    }
    if (timedOut) {
      close();
    }
  }

  private static String tail(String text) {
    return text.substring(Math.max(0, text.length() - SHOWN_CHARACTERS));
  }
}
