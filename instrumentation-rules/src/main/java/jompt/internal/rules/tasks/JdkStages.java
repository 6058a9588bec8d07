package jompt.internal.rules.tasks;

import static jompt.internal.rules.fields.Fields.MEMORY;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jompt.internal.rules.fields.Fields;
import jompt.internal.rules.fields.PrivateField;
import org.jspecify.annotations.Nullable;

/** The tasks and results inside {@code CompletableFuture}. */
public final class JdkStages {
  private static final String PREFIX = Fields.CONCURRENT + "CompletableFuture$";

  private static final Class<?> SUPPLY = Fields.requiredClass(PREFIX + "AsyncSupply");
  private static final Class<?> RUN = Fields.requiredClass(PREFIX + "AsyncRun");
  private static final Class<?> DEPENDENT = Fields.requiredClass(PREFIX + "UniCompletion");
  private static final Class<?> TWICE_DEPENDENT = Fields.requiredClass(PREFIX + "BiCompletion");
  private static final Class<?> ALT_RESULT = Fields.requiredClass(PREFIX + "AltResult");
  private static final long SUPPLY_FUTURE = Fields.offset(SUPPLY, "dep");
  private static final long RUN_FUTURE = Fields.offset(RUN, "dep");
  private static final long DEPENDENT_FUTURE = Fields.offset(DEPENDENT, "dep");
  private static final long SOURCE = Fields.offset(DEPENDENT, "src");
  private static final long SECOND_SOURCE = Fields.offset(TWICE_DEPENDENT, "snd");
  private static final long RESULT = Fields.offset(CompletableFuture.class, "result");
  private static final long EXCEPTION = Fields.offset(ALT_RESULT, "ex");

  private static final PrivateField CAUSE = PrivateField.of("java.lang.Throwable", "cause");

  private JdkStages() {}

  /** Returns the future that a stage will complete, or null if the task is not a stage. */
  public static @Nullable Object futureOf(Object task) {
    long field =
        task.getClass() == SUPPLY
            ? SUPPLY_FUTURE
            : task.getClass() == RUN
                ? RUN_FUTURE
                : DEPENDENT.isInstance(task) ? DEPENDENT_FUTURE : -1;
    return field < 0 ? null : MEMORY.getReference(task, field);
  }

  /** Returns the futures whose results a stage takes. */
  public static List<Object> sourcesOf(Object task) {
    Object first = DEPENDENT.isInstance(task) ? MEMORY.getReference(task, SOURCE) : null;
    Object second =
        TWICE_DEPENDENT.isInstance(task) ? MEMORY.getReference(task, SECOND_SOURCE) : null;
    return first == null ? List.of() : second == null ? List.of(first) : List.of(first, second);
  }

  /** Returns a future's encoded result, or null while it has none. */
  public static @Nullable Object resultOf(Object future) {
    return MEMORY.getReferenceVolatile(future, RESULT);
  }

  /** Returns the exception in an encoded result, as its stage threw it. */
  public static @Nullable Throwable failureIn(@Nullable Object result) {
    return result != null
            && result.getClass() == ALT_RESULT
            && MEMORY.getReference(result, EXCEPTION) instanceof Throwable failure
        ? unwrap(failure)
        : null;
  }

  /** Takes off the wrapper in which a failure travels down a chain of stages. */
  public static Throwable unwrap(Throwable failure) {
    Throwable cause =
        failure.getClass() == CompletionException.class ? (Throwable) CAUSE.find(failure) : null;
    return cause != null ? cause : failure;
  }
}
