package jompt.junit;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * The running agent's doctor. It is reached by reflection through the boot loader, because a test
 * that used the API before the attach has left another copy of it in its own loader.
 */
final class AgentLink {
  /** The doctor's text, and the ids of the threads that a proven hang holds. */
  record Diagnosis(String text, boolean hasFindings, Set<?> provenThreadIds) {
    @SuppressWarnings("deprecation") // threadId() came after Java 17.
    boolean provesHung(Thread thread) {
      return provenThreadIds.contains(thread.getId());
    }
  }

  private final Class<?> api;

  private AgentLink(Class<?> api) {
    this.api = api;
  }

  /** Returns a link if an agent is watching this JVM. */
  static Optional<AgentLink> find() {
    try {
      AgentLink link = new AgentLink(Class.forName("jompt.ompt.Ompt", true, null));
      return link.ompt().map(unused -> link);
    } catch (ReflectiveOperationException neverStarted) {
      return Optional.empty();
    }
  }

  /** Creates a thread that the doctor does not count among those that could end a wait. */
  Thread newUnwatchedThread(String name, Runnable body) throws ReflectiveOperationException {
    return (Thread)
        api.getMethod("newUnwatchedThread", String.class, Runnable.class)
            .invoke(ompt().orElseThrow(), name, body);
  }

  /** Has the doctor look twice, so long apart. Returns nothing after a detach. */
  Optional<Diagnosis> ask(Duration between) throws ReflectiveOperationException {
    Optional<?> ompt = ompt();
    if (ompt.isEmpty()) {
      return Optional.empty();
    }
    Method ask =
        Class.forName("jompt.ompt.waits.Consultation", true, null)
            .getMethod("ask", api, Duration.class);
    Object answer = ((Optional<?>) ask.invoke(null, ompt.get(), between)).orElse(null);
    return answer == null
        ? Optional.empty()
        : Optional.of(
            new Diagnosis(
                (String) read(answer, "text"),
                (Boolean) read(answer, "hasFindings"),
                (Set<?>) read(answer, "provenThreadIds")));
  }

  private Optional<?> ompt() throws ReflectiveOperationException {
    return (Optional<?>) api.getMethod("find").invoke(null);
  }

  private static Object read(Object answer, String component) throws ReflectiveOperationException {
    return answer.getClass().getMethod(component).invoke(answer);
  }
}
