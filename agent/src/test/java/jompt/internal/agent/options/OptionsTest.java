package jompt.internal.agent.options;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  private final Properties properties = new Properties();
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> problems = new ArrayList<>();
  @TempDir Path folder;

  @Test
  void hasTheDocumentedDefaults() {
    Options options = read(null);

    assertThat(options.port()).hasValue(19464);
    assertThat(options.host()).isEqualTo("127.0.0.1");
    assertThat(options.mode()).isEqualTo(Mode.METRICS);
    assertThat(options.stall()).hasSeconds(10);
    assertThat(problems).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " Port = 80 , MODE = Profile ,",
        ",,port=1,mode='profile',port=\"80\"",
        "--port=80,-Djompt.mode=profile",
        "jompt.port=80,JOMPT_MODE=PROFILE"
      })
  void readsOptionsAsPeopleTypeThem(String argument) {
    assertThat(read(argument)).isEqualTo(read("port=80,mode=profile"));
    assertThat(read(argument).port()).hasValue(80);
    assertThat(problems).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"500ms,500", "2m,120000", "1.5 S,1500", "1m30s,90000", "2 minutes,120000"})
  void readsDurations(String text, long millis) {
    assertThat(read("stall=" + text).stall()).isEqualTo(Duration.ofMillis(millis));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b.c", "\"a,b.c\"", "a; b.c", "a b.c", "a,exclude=b.c"})
  void readsListsOfNames(String list) {
    assertThat(read("exclude=" + list).exclude()).containsExactly("a", "b.c");
  }

  @Test
  void readsPaths() {
    Options options =
        read("report=C:\\My Runs\\a.HTML,b=c.txt.,report=\"x,y.json\",~/%p.txt,trace=it's=1");

    assertThat(options.reports())
        .containsExactly(
            Path.of("C:\\My Runs\\a.HTML"),
            Path.of("x,y.json"),
            Path.of(System.getProperty("user.home"), ProcessHandle.current().pid() + ".txt"));
    assertThat(options.trace()).contains(Path.of("it's=1"));
    assertThat(problems).singleElement().asString().contains("unknown option b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "prot=1|unknown option prot: did you mean port?",
        "colour=red|unknown option colour: use one of port, host, token, mode,",
        "port|port=: it needs a value",
        "port=70000|port=70000: use a number up to 65535",
        "port=0.0.0.0:80|The address goes in host=.",
        "host=0.0.0.0:80|The port goes in port=.",
        "mode=metric|mode=metric: did you mean metrics?",
        "stall=10|stall=10: use a duration with its unit",
        "stall=-1s|stall=-1s: use a duration",
        "report=a.pdf|report=a.pdf: end the name in .html, .json or .txt.",
        "report=a.txt mode=profile|separate options with commas",
        "events=e.jsonl;port=0|separate options with commas",
        "trace=true|trace=true: give a path, or off.",
        "token=off|the token is always needed",
        "otlp=localhost:4318|use a URL such as",
        "otlp=http://me:secret@a:1|ignored otlp=a:1: put credentials in",
        "otlp=http://a:99999|use a URL",
        "otlp=http://a?b|use a URL",
        "maxsize=100|use a size of 16KB or more",
        "maxsize=1 parsec|use a size",
        "history=60|use a duration",
        "config=nowhere|config=nowhere: there is no"
      })
  void aBadOptionGetsOneLineAndItsDefault(String argument, String expected) {
    assertThat(read(argument)).isEqualTo(read(null));
    assertThat(problems).singleElement().asString().contains(expected);
  }

  @Test
  void theArgumentBeatsPropertiesWhichBeatVariablesWhichBeatTheFile() throws IOException {
    environment.put("JOMPT_CONFIG", config("port=4\nhost=d\nmode=off\nstall=4s").toString());
    environment.putAll(Map.of("JOMPT_PORT", "3", "JOMPT_HOST", "c", "JOMPT_MODE", "states"));
    properties.putAll(Map.of("jompt.port", "2", "jompt.host", "b"));

    assertThat(read("port=1")).isEqualTo(read("port=1,host=b,mode=states,stall=4s"));
    assertThat(problems).isEmpty();
  }

  @Test
  void onlyNearMissesAmongOtherVariablesAreReported() {
    environment.putAll(
        Map.of(
            "JOMPT_JAR", "x",
            "JOMPT_VERSION", "1",
            "JOMPT_TOOL_LIBRARIES", "x",
            "JOMPT_PORT_19464_TCP", "x",
            "JOMPT_MODE", "",
            "JOMPT_PROT", "1"));

    assertThat(read(null).version()).isFalse();
    assertThat(problems)
        .containsExactly("ignored the unknown option JOMPT_PROT: did you mean port?");
  }

  @Test
  void readsAFileSavedOnWindows() throws IOException {
    Path file =
        config(
            """
            \uFEFFport = 80\s
            # a comment \\

            Mode: profile  # for now
            report=C:\\temp\\users.html
            report=D\\:\\\\b.txt
            exclude=phaser, \\
              com.acme
            """
                .replace("\n", "\r\n"));

    assertThat(read("config=" + file))
        .isEqualTo(
            read(
                "port=80,mode=profile,report=C:\\temp\\users.html,D:\\b.txt,exclude=phaser,com.acme"));
    assertThat(problems).isEmpty();
  }

  @Test
  void aFolderThatEndsInABackslashDoesNotSwallowTheNextOption() throws IOException {
    Path file = config("incidents = C:\\runs\\\n# no port\nport = off\n");

    assertThat(read("config=" + file)).isEqualTo(read("incidents=C:\\runs,port=off"));
    assertThat(problems).isEmpty();
  }

  @Test
  void aPathThatTheLocaleCannotSpellNamesTheLocale() {
    // No locale has half of a surrogate pair.
    assertThat(read("trace=\uD800").trace()).isEmpty();
    assertThat(problems).singleElement().asString().endsWith("LC_ALL=C.UTF-8.");
  }

  @Test
  void aProblemInAFileNamesItsLine() throws IOException {
    Path file = config("port=80\n\nmode=profil\n");

    assertThat(read("config=" + file).port()).hasValue(80);
    assertThat(problems)
        .containsExactly("ignored " + file + ":3: mode=profil: did you mean profile?");
  }

  @Test
  void aFileInAnotherEncodingIsRefusedByName() throws IOException {
    read("config=" + Files.writeString(folder.resolve("wide"), "port=80", UTF_16LE));

    assertThat(problems).singleElement().asString().endsWith("Save it as UTF-8.");
  }

  @Test
  void selectsRulesAndPackagesIndependently() {
    Selection selection =
        new Selection(
            read("include=CyclicBarrier,phaser,com.acme.*,exclude=PHASER,com.acme.Old,phasr"),
            List.of("cyclic_barrier", "phaser", "semaphore"),
            problems::add);

    assertThat(List.of("cyclic_barrier", "phaser", "semaphore"))
        .filteredOn(selection::hasRule)
        .containsExactly("cyclic_barrier");
    assertThat(List.of("com.acme.A", "com.acmeish.A", "com.acme.Old$1", "com.acme.Older"))
        .filteredOn(selection::hasClass)
        .containsExactly("com.acme.A", "com.acme.Older");
    assertThat(problems).singleElement().asString().contains("did you mean phaser?");
  }

  @Test
  void noTextMakesTheParserThrowOrSpoilsAGoodOptionBeforeIt() throws IOException {
    List<String> pieces = new ArrayList<>(Option.keys());
    pieces.removeAll(List.of("host", "config"));
    pieces.addAll(List.of("=,=,=,\",', ,\\,\\u,\\u00,%p,~/,.,.txt,-,1,9e9,ms,s,#,:,İ".split(",")));
    pieces.addAll(List.of(",", ",", "\n", "\0", "99999999999999999999", "\uFEFF"));
    for (long seed = 0; seed < 3_000; seed++) {
      Random random = new Random(seed);
      StringBuilder noise = new StringBuilder();
      random.ints(random.nextInt(12), 0, pieces.size()).forEach(i -> noise.append(pieces.get(i)));
      Path file = config("host=kept\n" + noise.toString().replace("\0", ""));

      assertThat(read("host=kept," + noise).host()).as("seed %d", seed).isEqualTo("kept");
      assertThat(read("config=" + file).host()).as("seed %d", seed).isEqualTo("kept");
    }
    assertThat(problems).isNotEmpty().allMatch(problem -> problem.startsWith("ignored "));
  }

  @Test
  void theReferenceListsExactlyTheOptionsAndTheirDefaults() throws IOException {
    List<String> documented =
        Files.readAllLines(Path.of("../docs/options.md")).stream()
            .takeWhile(line -> !line.startsWith("## "))
            .filter(line -> line.startsWith("| `"))
            .map(line -> line.replace("`", "").split("\\|"))
            .map(cells -> cells[1].strip() + "=" + cells[2].strip())
            .toList();

    assertThat(documented)
        .containsExactlyElementsOf(
            Arrays.stream(Option.values())
                .map(option -> option.key() + "=" + option.defaultValue())
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "None", "false", "0"})
  void offIsOffAndOverrulesAWeakerSource(String off) {
    environment.putAll(
        Map.of("JOMPT_TRACE", "t", "JOMPT_REPORT", "r.txt", "JOMPT_OTLP", "http://localhost"));
    Options options =
        read(
            "trace=X,events=X,report=X,otlp=X,incidents=X,history=X,tool=X,config=X"
                .replace("X", off));
    assertThat(
            List.of(
                options.trace(),
                options.events(),
                options.otlp(),
                options.incidents(),
                options.history()))
        .containsOnly(Optional.empty());
    assertThat(options.reports()).isEmpty();
    assertThat(options.tools()).isEmpty();
    assertThat(problems).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "64k,65536",
    "1.5 GiB,1610612736",
    "2MB,2097152",
    "20000,20000",
    "off,9223372036854775807"
  })
  void readsSizes(String text, long bytes) {
    assertThat(read("maxsize=" + text).maxSize()).isEqualTo(bytes);
  }

  @Test
  void aCommentChangesNothing() throws IOException {
    String text =
        "# caf\u00e9\nport=80 # in C:\\temp\\\nmode=profile # \u00e9\nexclude=a.b, \\ # one\n# c.d, \\\n  e.f\nhost=h\n";
    Path file = Files.writeString(folder.resolve("latin"), text, StandardCharsets.ISO_8859_1);
    assertThat(read("config=" + file))
        .isEqualTo(read("port=80,mode=profile,exclude=a.b,e.f,host=h"));
    assertThat(problems).isEmpty();
  }

  @Test
  void aValueThatIsNotUtf8CostsOnlyItsLine() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("latin"), "report=caf\u00e9.txt\nport=80", StandardCharsets.ISO_8859_1);
    assertThat(read("config=" + file)).isEqualTo(read("port=80"));
    assertThat(problems).singleElement().asString().contains(":1: it is not UTF-8");
  }

  @Test
  @Timeout(20)
  void aFileThatIsFarTooLongOrTheWrongOneGetsOneShortLine() throws IOException {
    for (String text :
        List.of(
            "mode=" + "x".repeat(1_000_000),
            "x".repeat(1_000_000),
            "port=80\n" + "msg.key=Hello\n".repeat(40_000),
            "port=80\na=1\nb=2\nc=3\nd=4",
            "exclude=" + "a,".repeat(400_000),
            "a\\\n".repeat(300_000))) {
      problems.clear();
      assertThat(read("config=" + config(text))).isEqualTo(read(null));
      assertThat(problems).singleElement().asString().hasSizeLessThan(450);
    }
    assertThat(read("config=" + config("mode" + " ".repeat(1_000_000) + "=states")).mode())
        .isEqualTo(Mode.STATES);
  }

  private Options read(String argument) {
    return Options.read(argument, properties, environment, problems::add);
  }

  private Path config(String text) throws IOException {
    return Files.writeString(folder.resolve("my jompt.properties"), text);
  }
}
