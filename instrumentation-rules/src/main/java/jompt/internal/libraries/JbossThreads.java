package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Figure.returnedBy;
import static jompt.ompt.integration.Place.method;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;
import jompt.ompt.integration.Place;

/**
 * The {@code EnhancedQueueExecutor} of Undertow, Quarkus and WildFly. Its latest versions keep
 * their figures in arrays, at offsets that depend on the processor.
 */
final class JbossThreads implements Integration {
  private static final String EXECUTOR = "EnhancedQueueExecutor";
  private static final String BODY = EXECUTOR + "$ThreadBody";
  private static final String TASK = EXECUTOR + "$Task";
  private static final String OUTER = "this.this$0";

  @Override
  public Library describe() {
    Library jboss =
        new Library("jboss_threads", "*.jboss.threads")
            .machinery("org.jboss.threads", "org.xnio", "io.undertow", "io.quarkus");
    Place run = method(TASK, "run").on(OUTER).with("this");
    jboss
        .pool(EXECUTOR)
        .submits(method(EXECUTOR, "tryExecute"))
        .runs(
            run.calling("doRunWith")
                .or(run.calling("runWith"))
                .or(run.calling("run"))
                .or(method(EXECUTOR, "safeRun").calling("run")))
        .rejects(
            method(
                EXECUTOR, "rejectQueueFull", "rejectShutdown", "rejectNoThread", "rejectException"))
        .cancels(
            method(EXECUTOR, "shutdownNow")
                .calling("handoff")
                .or(method(EXECUTOR, "shutdownNow").with("result")))
        .ends(method(EXECUTOR, "completeTermination"))
        .joins(method(BODY, "run").on(OUTER))
        .loopsIn(method(BODY, "run").on(OUTER))
        .limit(
            field("threadStatus")
                .bits(40, 20)
                .or(returnedBy(method(EXECUTOR, "tryAllocateThread").calling("maxSizeOf"))),
            "maximumPoolSize")
        .queueCapacity(
            field("queueSize")
                .bits(32, 31)
                .or(returnedBy(method(EXECUTOR, "increaseQueueSize").calling("maxQueueSizeOf"))));
    return jboss
        .idlesIn(
            method(EXECUTOR + "$PoolThreadNode", "park")
                .or(method(BODY, "run").calling("parkNanos")))
        .idlesIn(method(BODY, "run").calling("park").optional())
        .idlesIn(method(EXECUTOR + "$SchedulerTask", "run").calling("await").optional())
        .wrapper(TASK, "delegate")
        .wrapper("ContextClassLoaderSavingRunnable", "delegate");
  }
}
