package jompt.internal.tools.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import jompt.internal.tools.files.StreamedFile;
import jompt.ompt.Callback;
import jompt.ompt.Callbacks;
import jompt.ompt.Endpoint;
import jompt.ompt.Ompt;
import jompt.ompt.OmptThread;
import jompt.ompt.Site;
import jompt.ompt.Task;
import jompt.ompt.TaskFlag;
import jompt.ompt.ThreadType;
import jompt.ompt.ToolContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EventLogTest {
  /** Several times what the queue holds. */
  private static final int MANY = 50_000;

  private final List<String> warnings = new CopyOnWriteArrayList<>();
  @TempDir Path directory;

  @Test
  void overridesEveryCallback() throws NoSuchMethodException {
    for (Method callback : Callbacks.class.getDeclaredMethods()) {
      Method own = EventLog.class.getMethod(callback.getName(), callback.getParameterTypes());
      assertThat(own.getDeclaringClass()).as(callback.getName()).isEqualTo(EventLog.class);
    }
  }

  @Test
  void writesOneObjectALineWhateverANameHolds() throws IOException {
    Path file = directory.resolve("events.jsonl");
    EventLog log = start(new EventLog(file, Long.MAX_VALUE));
    OmptThread thread = thread(7, "a \"b\"\n\\ é \ud800");
    Task root = fake(Task.class, Map.of("id", 3L, "flags", Set.of(TaskFlag.INITIAL))::get);

    log.threadBegin(thread, ThreadType.INITIAL);
    log.implicitTask(thread, Endpoint.BEGIN, null, root, 1, 0);
    log.finish();

    assertThat(Files.readAllLines(file))
        .map(line -> line.replaceFirst("^\\{\"t\":\\d+,", "{").replace('"', '\''))
        .containsExactly(
            "{'thread':7,'event':'thread_begin','type':'initial',"
                + "'name':'a \\'b\\'\\n\\\\ é \\uD800','virtual':false,'pool':0}",
            "{'thread':7,'event':'implicit_task','endpoint':'begin','parallel':0,'task':3,"
                + "'size':1,'index':0,'flags':['initial']}");
    assertThat(warnings).isEmpty();
  }

  @Test
  void theLongestEventHasAllItsFields() throws IOException {
    Path file = directory.resolve("events.jsonl");
    EventLog log = start(new EventLog(file, Long.MAX_VALUE));
    Task task =
        fake(Task.class, Map.of("id", 3L, "flags", Set.of(), "site", Site.ofClass("App"))::get);

    log.taskCreate(thread(7, "main"), task, task, "a function");
    log.finish();

    assertThat(Files.readString(file).replace('"', '\''))
        .endsWith(
            "'event':'task_create','task':3,'parent':3,'flags':[],'site':'App','parallel':0,"
                + "'pool':0,'function':'java.lang.String'}\n");
  }

  @Test
  void losesNothingAndKeepsEachThreadsOrder() throws Exception {
    Path file = directory.resolve("events.jsonl");
    EventLog log = start(new EventLog(file, Long.MAX_VALUE));
    List<Thread> producers = new ArrayList<>();
    for (int id = 1; id <= 3; id++) {
      OmptThread thread = thread(id, "producer");
      producers.add(new Thread(() -> logMany(log, thread)));
    }

    producers.forEach(Thread::start);
    for (Thread producer : producers) {
      producer.join();
    }
    log.finish();

    List<String> lines = Files.readAllLines(file);
    for (int id = 1; id <= 3; id++) {
      String thread = "\"thread\":" + id + ",";
      List<Integer> counted =
          lines.stream()
              .filter(line -> line.contains(thread))
              .map(line -> line.substring(line.indexOf("ter\":") + 5, line.lastIndexOf(',')))
              .map(Integer::valueOf)
              .toList();
      assertThat(counted).isEqualTo(IntStream.range(0, MANY).boxed().toList());
    }
  }

  @Test
  void declinesAFileThatCannotBeCreated() {
    Path file = directory.resolve("missing/events.jsonl");

    assertThat(new EventLog(file, Long.MAX_VALUE).initialize(context())).isFalse();
    assertThat(warnings).singleElement().asString().contains("cannot write", file.toString());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDeviceStopsTheFileAndNotTheApplication() {
    EventLog log = start(new EventLog(Path.of("/dev/full"), Long.MAX_VALUE));

    logMany(log, thread(1, "main"));
    log.finish();

    assertThat(warnings).singleElement().asString().startsWith("events: /dev/full is truncated");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aPipeThatNobodyReadsHoldsTheApplicationOnlyForAWhile() throws Exception {
    Path pipe = directory.resolve("pipe");
    assumeTrue(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor() == 0);
    try (RandomAccessFile unusedReader = new RandomAccessFile(pipe.toFile(), "rw")) {
      EventLog log = start(new EventLog(pipe, Long.MAX_VALUE, Duration.ofMillis(300)));

      logMany(log, thread(1, "main"));
      log.finish();

      assertThat(warnings).singleElement().asString().endsWith("the file takes no more data");
    }
  }

  @Test
  void aFullDiskLeavesWholeLinesAndThenTruncated() throws IOException {
    Path file = directory.resolve("events.jsonl");
    EventQueue queue = new EventQueue(8_192, Duration.ofSeconds(10), false);
    for (int i = 0; i < 5000; i++) {
      queue.put(new Event(1, false, Callback.THREAD_END));
    }

    new EventWriter(
            queue,
            new LineFile(new StreamedFile(file, new SmallDisk(file, 100_000))),
            warnings::add)
        .run();

    List<String> lines = Files.readAllLines(file);
    assertThat(lines.subList(0, lines.size() - 1))
        .hasSizeGreaterThan(1000)
        .allMatch(line -> line.matches("\\{\"t\":-?\\d+,\"thread\":1,\"event\":\"thread_end\"}"));
    assertThat(lines).last().asString().endsWith("\"truncated\",\"reason\":\"No space left\"}");
    assertThat(warnings).containsExactly("No space left");
  }

  @Test
  void aFullDiskKeepsALogThatWasWrittenALineAtATime() throws IOException {
    Path file = directory.resolve("events.jsonl");
    try (LineFile lines = new LineFile(new StreamedFile(file, new SmallDisk(file, 10_005)))) {
      assertThatIOException()
          .isThrownBy(
              () -> {
                for (int i = 0; i < 2_000; i++) {
                  lines.append("ten bytes\n".getBytes(UTF_8));
                }
              });
      lines.endAfterFailure(("x".repeat(LineFile.LAST_LINE_BYTES - 1) + "\n").getBytes(UTF_8));
    }

    List<String> kept = Files.readAllLines(file);
    assertThat(kept).last().asString().hasSize(LineFile.LAST_LINE_BYTES - 1);
    assertThat(kept.subList(0, kept.size() - 1)).hasSizeGreaterThan(890).containsOnly("ten bytes");
  }

  /** Writes what fits and then fails, as a file on a full disk does. */
  private static final class SmallDisk extends FileOutputStream {
    private final int capacity;

    SmallDisk(Path file, int capacity) throws IOException {
      super(file.toFile());
      this.capacity = capacity;
    }

    @Override
    public void write(byte[] bytes) throws IOException {
      int room = capacity - (int) getChannel().position();
      write(bytes, 0, Math.min(room, bytes.length));
      if (room < bytes.length) {
        throw new IOException("No space left");
      }
    }
  }

  private static void logMany(EventLog log, OmptThread thread) {
    for (int i = 0; i < MANY; i++) {
      log.completerCount(thread, i, false);
    }
  }

  private EventLog start(EventLog log) {
    assertThat(log.initialize(context())).isTrue();
    return log;
  }

  private ToolContext context() {
    Ompt ompt =
        proxy(
            Ompt.class,
            (self, method, arguments) -> {
              Thread thread = new Thread((Runnable) arguments[1], (String) arguments[0]);
              thread.setDaemon(true);
              return thread;
            });
    return proxy(
        ToolContext.class,
        (self, method, arguments) ->
            method.getName().equals("warn") ? warnings.add((String) arguments[0]) : ompt);
  }

  private static OmptThread thread(long id, String name) {
    Thread named = new Thread(() -> {}, name);
    return fake(OmptThread.class, Map.of("id", id, "isVirtual", false, "javaThread", named)::get);
  }

  private static <T> T fake(Class<T> type, Function<String, Object> answers) {
    return proxy(type, (self, method, arguments) -> answers.apply(method.getName()));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
