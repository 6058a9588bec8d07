package jompt.it.nativetools;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Project;
import jompt.ompt.Callback;
import jompt.ompt.CancelFlag;
import jompt.ompt.DispatchKind;
import jompt.ompt.Endpoint;
import jompt.ompt.Invoker;
import jompt.ompt.MutexKind;
import jompt.ompt.OmptConstant;
import jompt.ompt.SetResult;
import jompt.ompt.SyncKind;
import jompt.ompt.TaskFlag;
import jompt.ompt.TaskStatus;
import jompt.ompt.ThreadState;
import jompt.ompt.ThreadType;
import jompt.ompt.WorkKind;
import org.junit.jupiter.api.Test;

/** jompt's own copy of OMPT's numbers and types, against LLVM's omp-tools.h. */
class AbiIT {
  private static final int FIRST_EXTENSION = 0x200;

  private static final Map<String, OmptConstant[]> ENUMS_BY_PREFIX =
      Map.ofEntries(
          entry("callback", Callback.values()),
          entry("cancel", CancelFlag.values()),
          entry("dispatch", DispatchKind.values()),
          entry("scope", Endpoint.values()),
          entry("parallel_invoker", Invoker.values()),
          entry("mutex", MutexKind.values()),
          entry("set", SetResult.values()),
          entry("sync_region", SyncKind.values()),
          entry("state", ThreadState.values()),
          entry("thread", ThreadType.values()),
          entry("work", WorkKind.values()));

  private static final Map<String, List<String>> STRUCTURES =
      Map.of(
          "ompt_data_t", List.of("value", "ptr"),
          "ompt_frame_t",
              List.of("exit_frame", "enter_frame", "exit_frame_flags", "enter_frame_flags"),
          "ompt_dependence_t", List.of("variable", "dependence_type"),
          "ompt_dispatch_chunk_t", List.of("start", "iterations"),
          "ompt_start_tool_result_t", List.of("initialize", "finalize", "tool_data"));

  @Test
  void theJavaEnumsHaveTheHeadersNumbers() {
    StringBuilder source = new StringBuilder("#include <omp-tools.h>\n#include <jompt-tools.h>\n");
    ENUMS_BY_PREFIX.forEach((prefix, constants) -> assertNumbers(source, prefix, constants));
    assertNumbers(source, "task", TaskFlag.values());
    assertNumbers(source, "task", TaskStatus.values());

    C.compiler("-fsyntax-only", C.openMpHeaders(), write(source.toString())).run().succeeded();
  }

  private static void assertNumbers(StringBuilder source, String prefix, OmptConstant[] constants) {
    for (OmptConstant constant : constants) {
      boolean isExtension = constant.value() >= FIRST_EXTENSION && !(constant instanceof TaskFlag);
      String name = (isExtension ? "jompt_" : "ompt_") + prefix + "_" + constant.omptName();
      source.append("_Static_assert(%s == %d, \"%s\");\n".formatted(name, constant.value(), name));
    }
  }

  @Test
  void theBridgesHeaderHasTheSameNumbersAndLayouts() {
    StringBuilder source = new StringBuilder();
    Pattern.compile("(ompt_\\w+) = ")
        .matcher(Project.read(C.BRIDGE.resolve("ompt_abi.h")))
        .results()
        .forEach(constant -> source.append("SHOW(%s)".formatted(constant.group(1))));
    STRUCTURES.forEach(
        (type, fields) -> {
          source.append("SHOW(sizeof(%s))".formatted(type));
          fields.forEach(field -> source.append("SHOW(offsetof(%s, %s))".formatted(type, field)));
        });
    Path printer =
        write(
            """
            #include <stdio.h>
            #include "ompt_abi.h"
            #define SHOW(x) printf("%%s %%d\\n", #x, (int)(x));
            int main(void) { %s }
            """
                .formatted(source));

    String standard = run(printer, "-DJOMPT_USE_OMP_TOOLS_H", C.openMpHeaders()).out();

    assertThat(standard).contains("ompt_callback_dispatch 32");
    assertThat(run(printer).out()).isEqualTo(standard);
  }

  @Test
  void theBridgeCompilesAgainstTheHeadersCallbackTypes() {
    C.compiler(
            "-fsyntax-only", "-DJOMPT_USE_OMP_TOOLS_H", "-DJOMPT_VERSION=\"\"", C.openMpHeaders())
        .args("-I" + jdkHeaders(), "-I" + jdkHeaders().resolve("linux"))
        .args(C.bridgeSources())
        .args(C.BRIDGE.resolve("jni_bridge.c"))
        .run()
        .succeeded();
  }

  private static Path jdkHeaders() {
    return Path.of(System.getProperty("java.home"), "include");
  }

  private static Path write(String source) {
    return Project.write(Project.newFolder("abi").resolve("abi.c"), source);
  }

  private static Child run(Path source, Object... flags) {
    Path program = source.resolveSibling("abi");
    C.compiler(flags).args(source, "-o", program).run().succeeded();
    return Command.of(program).run().succeeded();
  }
}
