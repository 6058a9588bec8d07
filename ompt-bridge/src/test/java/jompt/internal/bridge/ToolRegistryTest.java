package jompt.internal.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import jompt.ompt.Callback;
import jompt.ompt.Callbacks;
import jompt.ompt.OmptThread;
import jompt.ompt.SetResult;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import org.junit.jupiter.api.Test;

class ToolRegistryTest {
  private final ToolRegistry registry = new ToolRegistry(() -> {});
  private final Dispatcher callbacks = new Dispatcher(registry);
  private final List<String> log = new ArrayList<>();

  @Test
  void everyCallbackHasAMethodAndOverridingItTurnsItOn() {
    Tool all =
        (Tool)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Tool.class},
                (proxy, method, arguments) -> true);
    registry.initialize(List.of(all), null);

    assertThat(Callback.values())
        .allMatch(callbacks::wants)
        .hasSameSizeAs(Callbacks.class.getMethods());
  }

  @Test
  void cheapCallbacksLeaveTasksUntracked() {
    registry.initialize(List.of(new Ending("a", null)), null);

    assertThat(Arrays.stream(Callback.values()).filter(callbacks::wants))
        .containsExactly(Callback.THREAD_END);
    assertThat(registry.demand().tasks()).isFalse();
  }

  @Test
  void aToolThatThrowsIsReportedOnceAndTheOthersGoOn() {
    registry.initialize(
        List.of(
            new Ending("bad", new IllegalStateException("two\nlines")), new Ending("good", null)),
        null);
    callbacks.threadEnd(null);
    callbacks.threadEnd(null);
    registry.finishAll();

    assertThat(log).containsExactly("bad", "good", "good", "good finished");
    assertThat(warnings())
        .singleElement()
        .asString()
        .contains("bad is switched off", "thread_end", "two lines");
  }

  @Test
  void theApplicationsFullStackIsNotHeldAgainstATool() {
    registry.initialize(List.of(new Ending("a", new StackOverflowError())), null);
    callbacks.threadEnd(null);
    callbacks.threadEnd(null);

    assertThat(registry.lostCallbacks()).isEqualTo(2);
    assertThat(warnings()).isEmpty();
  }

  @Test
  void aToolThatDeclinesLeavesNoWishBehind() {
    registry.initialize(
        List.of(
            new Tool() {
              @Override
              public boolean initialize(ToolContext context) {
                context.rewriteCallSites();
                log.add(context.setCallback(Callback.MUTEX_ACQUIRE, true).omptName());
                return false;
              }
            }),
        null);

    assertThat(log).containsExactly("always");
    assertThat(
            List.of(
                registry.demand().tasks(),
                registry.demand().mutexes(),
                registry.demand().callSites()))
        .containsOnly(false);
  }

  @Test
  void aCallbackAskedForTooLateIsNeverPromised() {
    AtomicReference<ToolContext> kept = new AtomicReference<>();
    registry.initialize(
        List.of(
            new Tool() {
              @Override
              public boolean initialize(ToolContext context) {
                kept.set(context);
                return true;
              }
            }),
        null);

    assertThat(kept.get().setCallback(Callback.TASK_CREATE, true)).isEqualTo(SetResult.NEVER);
    assertThat(kept.get().setCallback(Callback.THREAD_BEGIN, true)).isEqualTo(SetResult.ALWAYS);
  }

  private List<String> warnings() {
    List<String> lines = new ArrayList<>();
    registry.warnings().drainTo(lines::add);
    return lines;
  }

  private final class Ending implements Tool {
    private final String name;
    private final Throwable fault;

    Ending(String name, Throwable fault) {
      this.name = name;
      this.fault = fault;
    }

    @Override
    public void threadEnd(OmptThread thread) {
      log.add(name);
      if (fault instanceof Error error) {
        throw error;
      }
      if (fault != null) {
        throw (RuntimeException) fault;
      }
    }

    @Override
    public void finish() {
      log.add(name + " finished");
    }

    @Override
    public String name() {
      return name;
    }
  }
}
