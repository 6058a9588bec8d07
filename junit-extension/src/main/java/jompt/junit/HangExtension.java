package jompt.junit;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/**
 * Gives a test that times out or hangs the doctor's answer. JUnit finds it by auto-detection, and
 * {@code @ExtendWith} works too. Tests stay on the threads that JUnit gives them.
 */
public final class HangExtension
    implements BeforeAllCallback,
        InvocationInterceptor,
        TestExecutionExceptionHandler,
        LifecycleMethodExecutionExceptionHandler {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(HangExtension.class);

  /** Attaches here, where no test's time-out is running yet. */
  @Override
  public void beforeAll(ExtensionContext context) {
    Watchdog.start(context);
  }

  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Constructor<T>> call,
      ExtensionContext context)
      throws Throwable {
    return watch(invocation, context, call.getExecutable().getName() + ".<init>", Optional.empty());
  }

  @Override
  public void interceptBeforeAllMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    watchLifecycle(invocation, call, context, "beforeall");
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    watchLifecycle(invocation, call, context, "beforeeach");
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    watch(invocation, context, nameOf(call), Timeouts.ofTest(context, "test"));
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    watch(
        invocation,
        context,
        nameOf(call) + " " + context.getDisplayName(),
        Timeouts.ofTest(context, "testtemplate"));
  }

  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    return watch(invocation, context, nameOf(call), Timeouts.ofTest(context, "testfactory"));
  }

  @Override
  public void interceptDynamicTest(
      Invocation<Void> invocation, DynamicTestInvocationContext call, ExtensionContext context)
      throws Throwable {
    watch(invocation, context, context.getDisplayName(), Optional.empty());
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    watchLifecycle(invocation, call, context, "aftereach");
  }

  @Override
  public void interceptAfterAllMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    watchLifecycle(invocation, call, context, "afterall");
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw explained(context, failure);
  }

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw explained(context, failure);
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw explained(context, failure);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw explained(context, failure);
  }

  @Override
  public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw explained(context, failure);
  }

  private static void watchLifecycle(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context,
      String kind)
      throws Throwable {
    watch(
        invocation,
        context,
        nameOf(call),
        Timeouts.ofLifecycle(context, call.getExecutable(), kind));
  }

  private static <T> T watch(
      Invocation<T> invocation, ExtensionContext context, String name, Optional<Duration> timeout)
      throws Throwable {
    Optional<Watchdog> watchdog = Watchdog.start(context);
    if (watchdog.isEmpty()) {
      return invocation.proceed();
    }
    RunningTest test = watchdog.get().watch(name, timeout);
    context.getStore(NAMESPACE).put(context.getUniqueId(), test);
    T result;
    try {
      result = invocation.proceed();
    } catch (Throwable failure) {
      test.leave(failure);
      throw failure;
    }
    test.leave(null);
    return result;
  }

  /** Returns JUnit's time-out with the answer in its message, and any other failure as it is. */
  private static Throwable explained(ExtensionContext context, Throwable failure) {
    RunningTest test = context.getStore(NAMESPACE).remove(context.getUniqueId(), RunningTest.class);
    if (test == null) {
      return failure;
    }
    // A test that has a thread of its own may still be stuck there, but JUnit has moved on.
    test.abandon();
    if (!Timeouts.isTimeOut(failure)) {
      return failure;
    }
    return test.explanation()
        .or(() -> Watchdog.start(context).flatMap(Watchdog::explainAfterwards))
        .map(answer -> Timeouts.withMore(failure, answer))
        .orElse(failure);
  }

  private static String nameOf(ReflectiveInvocationContext<Method> call) {
    return call.getTargetClass().getName() + "." + call.getExecutable().getName();
  }
}
