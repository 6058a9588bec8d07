package jompt.internal.weaving.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** The values of one annotation, as its class file has them. */
final class Annotation extends AnnotationVisitor {
  /** The annotation's class, without its package. */
  final String type;

  private final Map<String, List<Object>> values = new HashMap<>();

  Annotation(String descriptor) {
    super(Opcodes.ASM9);
    type = descriptor.substring(descriptor.lastIndexOf('/') + 1, descriptor.length() - 1);
  }

  List<Object> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  List<String> strings(String name) {
    List<String> strings = new ArrayList<>();
    for (Object value : all(name)) {
      strings.add((String) value);
    }
    return strings;
  }

  Object value(String name, Object byDefault) {
    return all(name).isEmpty() ? byDefault : all(name).get(0);
  }

  @Override
  public void visit(String name, Object value) {
    values.put(name, List.of(value));
  }

  @Override
  public void visitEnum(String name, String descriptor, String value) {
    visit(name, value);
  }

  @Override
  public AnnotationVisitor visitArray(String name) {
    List<Object> elements = new ArrayList<>();
    values.put(name, elements);
    return new AnnotationVisitor(Opcodes.ASM9) {
      @Override
      public void visit(String unnamed, Object value) {
        elements.add(value);
      }

      @Override
      public AnnotationVisitor visitAnnotation(String unnamed, String descriptor) {
        Annotation nested = new Annotation(descriptor);
        elements.add(nested);
        return nested;
      }
    };
  }
}
