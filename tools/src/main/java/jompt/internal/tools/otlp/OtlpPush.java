package jompt.internal.tools.otlp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/**
 * Pushes the metrics periodically and at the end. Totals are cumulative, so a push that fails is
 * not kept or repeated: the next one has all that it had.
 */
public final class OtlpPush implements Tool {
  private static final String PATH = "/v1/metrics";
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(5);

  private final URI url;
  private final Consumer<String> warnings;
  private final OtelVariables variables;
  private final long startMillis = System.currentTimeMillis();
  private final CountDownLatch finishing = new CountDownLatch(1);
  private final AtomicBoolean warned = new AtomicBoolean();
  private @Nullable Thread pusher;
  private volatile @Nullable OtlpPost underWay;

  /** Takes the receiver's base URL, which has no query and no credentials. */
  public OtlpPush(URI receiver, Consumer<String> warnings) {
    String base = receiver.toASCIIString().replaceFirst("/+$", "");
    url = URI.create(base.endsWith(PATH) ? base : base + PATH);
    this.warnings = warnings;
    variables = OtelVariables.read(System.getenv(), warnings);
  }

  @Override
  public String name() {
    return "otlp";
  }

  @Override
  public boolean initialize(ToolContext context) {
    Ompt ompt = context.ompt();
    pusher = start(ompt, "jompt-otlp", () -> pushUntilFinished(ompt));
    return true;
  }

  @Override
  public void finish() {
    finishing.countDown();
    if (pusher != null && !ends(pusher, EXIT_PATIENCE)) {
      warnOnce("no answer within " + EXIT_PATIENCE.toSeconds() + " s of the end");
      OtlpPost post = underWay;
      if (post != null) {
        post.abandon();
      }
    }
  }

  /** Each push has its own thread, since neither a name's look-up nor a write has a time limit. */
  private void pushUntilFinished(Ompt ompt) {
    Thread sender = null;
    boolean last = false;
    while (!last) {
      try {
        last = finishing.await(variables.interval().toMillis(), MILLISECONDS);
        if (sender == null || !sender.isAlive()) {
          sender = start(ompt, "jompt-otlp-send", this::push);
          abandonIfLate(sender);
        }
      } catch (InterruptedException | OutOfMemoryError passing) {
        // Some applications interrupt every thread. The next round tries again.
      }
    }
  }

  private void abandonIfLate(Thread sender) {
    while (!ends(sender, variables.timeout())) {
      OtlpPost post = underWay;
      if (post != null) {
        warnOnce("no answer within " + variables.timeout().toMillis() + " ms");
        post.abandon();
        return;
      }
    }
  }

  private void push() {
    try {
      List<Metric> reading = Metric.readAll();
      if (!reading.isEmpty()) {
        byte[] body = OtlpEncoder.encode(reading, variables.resource(), startMillis);
        OtlpPost post = new OtlpPost(url);
        underWay = post;
        post.send(variables.headers(), body);
      }
    } catch (UnknownHostException unknown) {
      warnOnce("the host is not known");
    } catch (IOException failure) {
      warnOnce(String.valueOf(failure.getMessage()));
    } catch (GeneralSecurityException
        | RuntimeException
        | LinkageError
        | OutOfMemoryError failure) {
      warnOnce(failure.toString());
    } finally {
      underWay = null;
    }
  }

  private void warnOnce(String reason) {
    if (!warned.getAndSet(true)) {
      warnings.accept(
          "cannot push metrics to " + url + ": " + reason + ". Further failures are not reported");
    }
  }

  /**
   * Libraries look for their settings in the context loader, and must not find the application's.
   */
  private static Thread start(Ompt ompt, String name, Runnable body) {
    Thread thread = ompt.newUnwatchedThread(name, body);
    thread.setContextClassLoader(OtlpPush.class.getClassLoader());
    thread.start();
    return thread;
  }

  private static boolean ends(Thread thread, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (thread.isAlive() && deadline - System.nanoTime() > 0) {
      try {
        NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      } catch (InterruptedException byTheApplication) {
        // The wait is short, and goes on.
      }
    }
    return !thread.isAlive();
  }
}
