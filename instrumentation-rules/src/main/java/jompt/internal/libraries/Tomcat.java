package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Place.method;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/**
 * Tomcat's executor, a copy of the JDK's. Before 9.0.52 it extends the JDK's, whose rules then
 * watch it.
 */
final class Tomcat implements Integration {
  private static final String EXECUTOR = "util.threads.ThreadPoolExecutor";

  @Override
  public Library describe() {
    Library tomcat =
        new Library("tomcat", "*.tomcat")
            .machinery(
                "org.apache.tomcat",
                "org.apache.catalina",
                "org.apache.coyote",
                "jakarta.servlet",
                "javax.servlet");
    tomcat
        .pool(EXECUTOR)
        .submits(
            method(EXECUTOR, "execute(Runnable,long,TimeUnit)").or(method(EXECUTOR, "execute")))
        .runs(method(EXECUTOR, "runWorker").calling("run"))
        .fetches(method(EXECUTOR, "getTask"))
        .begins(method(EXECUTOR, "beforeExecute").with("arg1"))
        .leaves(method(EXECUTOR, "processWorkerExit"))
        // The usual handler throws, and execute then tries the queue once more.
        .rejects(method(EXECUTOR, "reject").ifReturns())
        .cancels(method(EXECUTOR, "shutdownNow").with("result"))
        .ends(method(EXECUTOR, "tryTerminate").calling("terminated"))
        .loopsIn(method(EXECUTOR + "$Worker", "run").on("this.this$0"))
        .size(field("ctl").bits(0, 29))
        .shutDown(field("ctl").bits(31, 1).countOf(0))
        .limit(field("maximumPoolSize"), "maxThreads")
        .queue("workQueue");
    return tomcat
        .idlesIn(method("util.net.NioEndpoint", "serverSocketAccept").optional())
        .idlesIn(method("util.net.NioEndpoint$Poller", "run").calling("select").optional())
        .idlesIn(
            method("util.net.NioBlockingSelector$BlockPoller", "run").calling("select").optional())
        .idlesIn(method("util.net.Nio2Endpoint", "serverSocketAccept").optional());
  }
}
