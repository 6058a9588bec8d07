package jompt.internal.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

class LambdasTest {
  /** One of each kind of target, capture and conversion. */
  public static final class Shapes implements Supplier<List<Object>> {
    private final String field = "field";

    @Override
    public List<Object> get() {
      long wide = System.nanoTime() == 0 ? 0 : 40;
      List<Object> results = new ArrayList<>();
      Consumer<Object> dropsResult = results::add;
      BinaryOperator<Long> boxes = Long::sum;
      ToLongFunction<String> widens = String::length;
      Function<String, StringBuilder> constructs = StringBuilder::new;
      IntFunction<String[]> makesArray = String[]::new;
      Function<CharSequence, Object> callsInterface = CharSequence::length;
      Function<Integer, String> captures = more -> field + (wide + more);
      dropsResult.accept(boxes.apply(1L, 2L));
      results.add(widens.applyAsLong("four"));
      results.add(constructs.apply("made").toString());
      results.add(makesArray.apply(5).length);
      results.add(callsInterface.apply("sixsix"));
      results.add(captures.apply(2));
      return results;
    }
  }

  @Test
  void anExpandedClassBehavesTheSameAndGeneratesNothing() throws Exception {
    String name = Shapes.class.getName();
    byte[] original;
    try (InputStream in = Shapes.class.getResourceAsStream("LambdasTest$Shapes.class")) {
      original = in.readAllBytes();
    }
    Map<String, byte[]> classes = Lambdas.expand(original);
    ClassLoader loader =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String wanted) {
            byte[] classFile = classes.get(wanted.replace('.', '/'));
            return defineClass(wanted, classFile, 0, classFile.length);
          }
        };

    Supplier<?> expanded = (Supplier<?>) loader.loadClass(name).getConstructor().newInstance();

    assertThat(expanded.get()).isEqualTo(List.of(3L, 4L, "made", 5, 6, "field42"));
    assertThat(classes).hasSize(8);
    assertThat(classes.values())
        .noneMatch(bytes -> new String(bytes, ISO_8859_1).contains("LambdaMetafactory"));
  }
}
