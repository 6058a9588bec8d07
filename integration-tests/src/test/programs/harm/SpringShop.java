// deps: org.springframework.boot:spring-boot-starter-webmvc:4.0.8
// deps: org.springframework.boot:spring-boot-starter-actuator:4.0.8
// deps: io.micrometer:micrometer-registry-prometheus:1.16.5
import java.util.concurrent.Phaser;
import jompt.micrometer.JomptMeters;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot application with its own, older Micrometer. Each request advances a phaser. */
@EnableAutoConfiguration
@RestController
public class SpringShop {
  final Phaser phaser = new Phaser(1);

  @Bean
  JomptMeters jomptMeters() {
    return new JomptMeters();
  }

  @GetMapping("/order")
  String order() {
    phaser.arriveAndAwaitAdvance();
    return Thread.currentThread().toString();
  }

  public static void main(String[] args) throws Exception {
    try (var context = SpringApplication.run(SpringShop.class, args)) {
      System.out.println("port=" + context.getEnvironment().getProperty("local.server.port") + " up");
      System.in.read();
    }
  }
}
