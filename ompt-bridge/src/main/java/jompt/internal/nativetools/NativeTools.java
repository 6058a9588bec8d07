package jompt.internal.nativetools;

import java.lang.instrument.Instrumentation;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jompt.ompt.Tool;

/** Finds and starts native tools, by jompt's {@code tool} option and by OpenMP's variables. */
public final class NativeTools {
  private static final String SWITCH = "OMP_TOOL";
  private static final List<String> LISTS = List.of("JOMPT_TOOL_LIBRARIES", "OMP_TOOL_LIBRARIES");

  private final Map<String, String> environment;
  private final Instrumentation instrumentation;
  private final InitLog log;
  private final SiteMapFile map;
  private final List<Tool> tools = new ArrayList<>();
  private final Set<String> started = new HashSet<>();

  private NativeTools(
      Map<String, String> environment, Instrumentation instrumentation, Consumer<String> messages) {
    this.environment = environment;
    this.instrumentation = instrumentation;
    this.log = new InitLog(environment, messages);
    this.map = new SiteMapFile(environment, messages);
  }

  /**
   * Calls {@code ompt_start_tool} in each of {@code libraries}, and in those that the environment
   * lists until one accepts. With no library to try, no native code is loaded.
   *
   * @param messages gets one line for each library that gives no tool
   * @return the tools, which have yet to be initialized
   */
  public static List<Tool> start(
      List<Path> libraries,
      Map<String, String> environment,
      Instrumentation instrumentation,
      Consumer<String> messages) {
    NativeTools search = new NativeTools(environment, instrumentation, messages);
    if (search.isEnabled(libraries)) {
      for (Path library : libraries) {
        search.tryLibrary(fileOrName(library));
      }
      search.tryListed();
      if (search.tools.isEmpty()) {
        search.log.step("no native tool was started");
      }
    }
    return List.copyOf(search.tools);
  }

  private boolean isEnabled(List<Path> libraries) {
    String value = environment.getOrDefault(SWITCH, "").strip();
    if (value.isEmpty() || value.equalsIgnoreCase("enabled")) {
      return true;
    }
    String line = "no native tool is started, because " + SWITCH + " is '" + value + "'";
    if (!value.equalsIgnoreCase("disabled")) {
      log.problem(line + "; use 'enabled' or 'disabled'");
    } else if (libraries.isEmpty()) {
      log.step(line);
    } else {
      log.problem(line);
    }
    return false;
  }

  /** A bare name that is no file here is left to the dynamic linker's search path. */
  private static String fileOrName(Path library) {
    return (Files.exists(library) ? library.toAbsolutePath() : library).toString();
  }

  private void tryListed() {
    for (String variable : LISTS) {
      String list = environment.get(variable);
      if (list != null) {
        log.step("searching " + variable + "=" + list);
        for (String library : list.split(":", -1)) {
          if (!library.isBlank() && tryLibrary(library)) {
            break;
          }
        }
        return;
      }
    }
  }

  private boolean tryLibrary(String library) {
    if (started.contains(library)) {
      return true;
    }
    log.step("opening " + library);
    try {
      tools.add(startTool(library));
    } catch (Refusal refusal) {
      log.problem(NativeTool.notStarted(library, String.valueOf(refusal.getMessage())));
      return false;
    } catch (RuntimeException fault) {
      log.problem(NativeTool.notStarted(library, fault.toString()));
      return false;
    }
    started.add(library);
    log.step("ompt_start_tool of " + library + " returned a tool");
    return true;
  }

  private NativeTool startTool(String library) throws Refusal {
    if (library.contains("/") && !Files.exists(Path.of(library))) {
      throw new Refusal("there is no such file");
    }
    SiteTable sites = BridgeLibrary.load(instrumentation);
    Charset fileNames = Charset.forName(System.getProperty("native.encoding", "UTF-8"));
    try {
      int number = Bridge.start((library + '\0').getBytes(fileNames));
      return new NativeTool(new Link(number, sites), library, map, log);
    } catch (UnsatisfiedLinkError error) {
      String reason = String.valueOf(error.getMessage());
      String repeatedName = library + ": ";
      throw new Refusal(
          reason.startsWith(repeatedName) ? reason.substring(repeatedName.length()) : reason);
    }
  }
}
