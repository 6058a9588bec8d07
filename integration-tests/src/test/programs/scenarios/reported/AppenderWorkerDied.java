// deps: ch.qos.logback:logback-classic:1.5.38
import ch.qos.logback.classic.*;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.util.concurrent.*;

/**
 * Right answer: orphaned_wait: handleOrders waits for room in the queue of an AsyncAppender whose
 * worker died of an error in ship, while a heartbeat goes on. After qos-ch/logback pull request 610.
 */
public class AppenderWorkerDied {
  static final Logger LOG = (Logger) org.slf4j.LoggerFactory.getLogger("orders");

  static void ship(String message) {
    if (message.equals("order 20")) throw new OutOfMemoryError("message too large");
  }

  static void handleOrders() {
    for (int i = 0; ; i++) LOG.error("order " + i);
  }

  public static void main(String[] args) {
    Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> {}, 0, 300, TimeUnit.MILLISECONDS);
    UnsynchronizedAppenderBase<ILoggingEvent> shipper = new UnsynchronizedAppenderBase<>() {
      @Override
      protected void append(ILoggingEvent event) {
        ship(event.getMessage());
      }
    };
    shipper.setContext(LOG.getLoggerContext());
    shipper.start();
    AsyncAppender async = new AsyncAppender();
    async.setContext(LOG.getLoggerContext());
    async.setQueueSize(4);
    async.addAppender(shipper);
    async.start();
    LOG.setAdditive(false);
    LOG.addAppender(async);
    System.out.println("stuck");
    handleOrders();
  }
}
