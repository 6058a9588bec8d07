package jompt.micrometer.spring;

import jompt.micrometer.JomptMeters;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Declares the binder, which Spring Boot then binds to the application's registry. */
@AutoConfiguration
@ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
public class JomptAutoConfiguration {
  @Bean
  @ConditionalOnMissingBean
  JomptMeters jomptMeterBinder() {
    return new JomptMeters();
  }
}
