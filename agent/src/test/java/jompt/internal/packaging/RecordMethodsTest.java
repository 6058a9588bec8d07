package jompt.internal.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordMethodsTest {
  public record Mixed(String text, long number, double real, boolean flag, char letter) {}

  private static final List<List<Object>> VALUES =
      List.of(
          Arrays.asList("a", 1L << 40, 0.0, true, 'x'),
          Arrays.asList(null, 1L << 40, 0.0, true, 'x'),
          Arrays.asList("a", 0L, 0.0, true, 'x'),
          Arrays.asList("a", 1L << 40, -0.0, true, 'x'),
          Arrays.asList("a", 1L << 40, Double.NaN, true, 'x'),
          Arrays.asList("a", 1L << 40, 0.0, false, 'x'),
          Arrays.asList("a", 1L << 40, 0.0, true, 'y'));

  @Test
  void theyAnswerAsTheJvmsOwnDo() throws Exception {
    Constructor<?> original = Mixed.class.getConstructors()[0];
    Constructor<?> expanded = expanded().getConstructors()[0];

    for (List<Object> values : VALUES) {
      Object one = expanded.newInstance(values.toArray());
      Object theJvms = original.newInstance(values.toArray());
      assertThat(one.hashCode()).isEqualTo(theJvms.hashCode());
      assertThat(one.equals(theJvms)).as("a record of another class").isFalse();
      for (List<Object> others : VALUES) {
        assertThat(one.equals(expanded.newInstance(others.toArray())))
            .as("%s and %s", values, others)
            .isEqualTo(values.equals(others));
      }
    }
  }

  private static Class<?> expanded() throws Exception {
    try (InputStream in = Mixed.class.getResourceAsStream("RecordMethodsTest$Mixed.class")) {
      byte[] original = in.readAllBytes();
      byte[] bytes = RecordMethods.expand(original);
      assertThat(bytes).isNotEqualTo(original);
      return new ClassLoader(null) {
        Class<?> define() {
          return defineClass(null, bytes, 0, bytes.length);
        }
      }.define();
    }
  }
}
