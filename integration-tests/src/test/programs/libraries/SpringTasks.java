import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** One executor runs sendMail 300 times, and bounce and refuse, which throw, 20 and 10 times. A timer runs sweep. */
public class SpringTasks {
  static final CountDownLatch SWEPT = new CountDownLatch(3);

  public static class Mailer {
    @Async public void sendMail() {}

    @Async public void bounce() { throw new IllegalStateException("on purpose"); }

    @Async public CompletableFuture<String> refuse() { throw new IllegalStateException("on purpose"); }
  }

  public static class Sweeper {
    @Scheduled(fixedDelay = 50) public void sweep() { SWEPT.countDown(); }
  }

  @Configuration
  @EnableAsync
  @EnableScheduling
  public static class Beans {
    @Bean ThreadPoolTaskExecutor taskExecutor() {
      ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
      executor.setThreadNamePrefix("mail-");
      return executor;
    }
  }

  public static void main(String[] args) throws Exception {
    java.util.logging.LogManager.getLogManager().reset();
    Mailer mailer = new AnnotationConfigApplicationContext(Beans.class, Mailer.class, Sweeper.class).getBean(Mailer.class);
    for (int i = 0; i < 300; i++) {
      mailer.sendMail();
      if (i < 20) {
        mailer.bounce();
      }
      if (i < 10) {
        mailer.refuse();
      }
    }
    SWEPT.await();
    System.out.println("done");
    System.in.read();
    System.exit(0);
  }
}
