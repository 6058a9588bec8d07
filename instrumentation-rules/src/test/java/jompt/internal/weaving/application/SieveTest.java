package jompt.internal.weaving.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadPoolExecutor;
import jompt.internal.bridge.Demand;
import jompt.internal.bridge.ToolRegistry;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.sites.CallSite;
import jompt.ompt.LockUse;
import jompt.ompt.OmptThread;
import jompt.ompt.Tool;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Type;
import org.junit.jupiter.api.Test;

class SieveTest {
  /** Real code with many monitors, locks, futures and waits. */
  private static final List<Class<?>> SAMPLES =
      List.of(
          Thread.class,
          java.util.Timer.class,
          java.util.Vector.class,
          ConcurrentHashMap.class,
          CompletableFuture.class,
          ThreadPoolExecutor.class,
          ForkJoinTask.class,
          java.util.concurrent.SubmissionPublisher.class,
          java.io.PipedInputStream.class);

  @Test
  void passesEveryMethodThatTheRewriterWouldChangeAndFewOthers() throws IOException {
    Demand demand = demandOfLockOrder();
    int methods = 0;
    int changed = 0;
    int passed = 0;
    for (Class<?> sample : SAMPLES) {
      ClassReader reader = new ClassReader(sample.getName());
      BitSet candidates = new Sieve(reader, demand).candidates();
      for (int method = 0; method < methodsOf(sample); method++, methods++) {
        if (changes(reader, method, demand)) {
          changed++;
          assertThat(candidates.get(method)).as("method %d of %s", method, sample).isTrue();
        }
      }
      passed += candidates.cardinality();
    }
    assertThat(changed).isGreaterThan(100);
    assertThat(passed - changed).isLessThan(methods / 20);
  }

  @Test
  void givesASiteToEachArrivalAtABarrierWhateverItsSubclass() {
    Demand demand = demandOfLockOrder();
    for (Class<?> barrier : List.of(Phaser.class, CyclicBarrier.class)) {
      for (Method method : barrier.getMethods()) {
        boolean arrives = method.getName().matches("(arrive|await).*");
        CallSite.Kind kind =
            Calls.kindOf(
                "com/acme/Rounds", method.getName(), Type.getMethodDescriptor(method), demand);
        assertThat(kind).as("%s", method).isEqualTo(arrives ? CallSite.Kind.BARRIER : null);
      }
    }
  }

  /** One more, for the static initializer. */
  private static int methodsOf(Class<?> type) {
    return type.getDeclaredMethods().length + type.getDeclaredConstructors().length + 1;
  }

  private static boolean changes(ClassReader reader, int method, Demand demand) {
    BitSet only = new BitSet();
    only.set(method);
    ClassRewriter rewriter = new ClassRewriter(new ClassWriter(0), only, demand, new Drops());
    reader.accept(rewriter, ClassReader.EXPAND_FRAMES);
    return rewriter.hasChanged();
  }

  private static Demand demandOfLockOrder() {
    ToolRegistry tools = new ToolRegistry(() -> {});
    Tool tool =
        new Tool() {
          @Override
          public void lockNesting(OmptThread thread, List<LockUse> held, LockUse wanted) {}
        };
    tools.initialize(List.of(tool), null);
    tools.demand().addProfile();
    return tools.demand();
  }
}
