package jompt.internal.libraries;

import static jompt.ompt.integration.Place.method;

import java.util.List;
import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/**
 * Spring's wrappers, so that a task is named after its {@code @Async} or {@code @Scheduled} method
 * and fails when that throws.
 */
final class Spring implements Integration {
  private static final String PACKAGE = "org.springframework";
  private static final String ERROR_HANDLING = "scheduling.support.DelegatingErrorHandlingRunnable";

  @Override
  public Library describe() {
    Library spring = new Library("spring", PACKAGE);
    // Not all of the package, which its sample applications share.
    for (String part :
        List.of(
            "aop",
            "beans",
            "boot",
            "cache",
            "cglib",
            "context",
            "core",
            "dao",
            "data",
            "http",
            "jdbc",
            "jms",
            "kafka",
            "messaging",
            "orm",
            "retry",
            "scheduling",
            "security",
            "transaction",
            "util",
            "validation",
            "web")) {
      spring.machinery(PACKAGE + "." + part);
    }
    return spring
        .namesTasksIn(
            method("aop.interceptor.AsyncExecutionInterceptor", "invoke")
                .with("arg0.(aop.framework.ReflectiveMethodInvocation).method")
                .ifClassExists())
        .failsIn(
            method("aop.interceptor.AsyncExecutionAspectSupport", "handleError")
                .with("arg0")
                .ifClassExists())
        .failsIn(method(ERROR_HANDLING, "run").calling("run").ifClassExists())
        .wrapper(ERROR_HANDLING, "delegate")
        .wrapper("scheduling.config.Task$OutcomeTrackingRunnable", "runnable")
        .wrapper("scheduling.support.ScheduledMethodRunnable", "method");
  }
}
