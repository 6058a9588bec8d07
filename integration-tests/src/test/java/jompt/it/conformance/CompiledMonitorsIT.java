package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;

/** HotSpot compiles no method whose monitors it cannot prove balanced, on every path. */
class CompiledMonitorsIT {
  @OnEachJdk
  void rewrittenMonitorsAreStillCompiled(Jdk jdk) {
    Child child =
        Program.named("conformance/HotMonitors")
            .on(jdk)
            .agent("port=off", "mode=profile")
            .flags(
                "-Xbatch",
                "-XX:+PrintCompilation",
                "-Xlog:monitormismatch=info",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=compileonly,HotMonitors::*",
                "-XX:CompileCommand=dontinline,HotMonitors::*")
            .run()
            .succeeded();

    assertThat(child.out())
        .contains("count 60000")
        .doesNotContain("COMPILE SKIPPED", "not compilable", "Monitor mismatch");
    for (String method : List.of("method", "staticMethod", "blocks")) {
      assertThat(child.out()).containsPattern(" 4 +HotMonitors::" + method + " ");
    }
  }
}
