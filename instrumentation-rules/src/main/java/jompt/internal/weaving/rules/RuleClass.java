package jompt.internal.weaving.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import jompt.internal.model.threads.Scope;
import jompt.internal.rules.annotations.Needs;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** One class that is marked {@code @Rule}, as read from its class file. */
public final class RuleClass extends ClassVisitor {
  private static final Type SCOPE = Type.getType(Scope.class);

  private final ClassReader reader;
  private final List<Declared> hooks = new ArrayList<>();
  private Annotation rule = new Annotation("LRule;");

  public RuleClass(byte[] classFile) {
    super(Opcodes.ASM9);
    reader = new ClassReader(classFile);
    reader.accept(this, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
  }

  /** Returns the name of the rule that this class is part of. */
  public String ruleName() {
    return (String) rule.value("name", "");
  }

  public String internalName() {
    return reader.getClassName();
  }

  public boolean appliesTo(int jdk) {
    return jdk >= (Integer) rule.value("since", 0);
  }

  /** Returns all of its hooks, for any JDK. */
  public List<HookMethod> hooks() {
    List<HookMethod> placed = new ArrayList<>();
    for (Declared hook : hooks) {
      if (!hook.placements.isEmpty()) {
        placed.add(hook.method(false));
      }
    }
    return placed;
  }

  /** Returns the hooks to weave, in the order in which they are declared. */
  public List<Advice> advice(int jdk, Set<Needs> needs) {
    boolean quick = !needs.contains(Needs.TASKS);
    List<Advice> advice = new ArrayList<>();
    for (Declared hook : hooks) {
      for (Annotation placement : hook.placements) {
        if (!applies(placement, jdk, needs)) {
          continue;
        }
        boolean before = placement.type.equals("Before");
        for (HookPlace place : places(placement)) {
          advice.add(
              new Advice(
                  ruleName(),
                  place,
                  before ? hook.method(quick) : null,
                  before ? followerOf(hook.name, quick) : hook.method(quick)));
        }
      }
    }
    return advice;
  }

  private static boolean applies(Annotation placement, int jdk, Set<Needs> needs) {
    return jdk >= (Integer) placement.value("since", 0)
        && jdk <= (Integer) placement.value("until", Integer.MAX_VALUE)
        && needs.contains(Needs.valueOf((String) placement.value("needs", Needs.STATES.name())));
  }

  private List<HookPlace> places(Annotation placement) {
    List<HookPlace> places = new ArrayList<>();
    for (String owner :
        placement.all("in").isEmpty() ? rule.strings("target") : placement.strings("in")) {
      for (String method : placement.strings("method")) {
        places.add(new HookPlace(owner.replace('.', '/'), method, placement.strings("call")));
      }
    }
    return places;
  }

  private @Nullable HookMethod followerOf(String before, boolean quick) {
    for (Declared hook : hooks) {
      for (Annotation placement : hook.placements) {
        if (placement.all("of").contains(before)) {
          return hook.method(quick);
        }
      }
    }
    return null;
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    Annotation annotation = new Annotation(descriptor);
    if (annotation.type.equals("Rule")) {
      rule = annotation;
    }
    return annotation;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    Declared hook = new Declared(name, descriptor);
    hooks.add(hook);
    return hook;
  }

  private final class Declared extends MethodVisitor {
    final String name;
    private final String descriptor;
    private final List<Annotation> annotations = new ArrayList<>();

    /** Its {@code Before} and {@code After} annotations, once the whole method has been read. */
    final List<Annotation> placements = new ArrayList<>();

    private final Map<Integer, Annotation> ofParameters = new HashMap<>();

    Declared(String name, String descriptor) {
      super(Opcodes.ASM9);
      this.name = name;
      this.descriptor = descriptor;
    }

    @Override
    public void visitEnd() {
      for (Annotation annotation : annotations) {
        if (annotation.type.endsWith("$Each")) {
          for (Object repeated : annotation.all("value")) {
            placements.add((Annotation) repeated);
          }
        } else if (annotation.type.equals("Before") || annotation.type.equals("After")) {
          placements.add(annotation);
        }
      }
    }

    HookMethod method(boolean withShortcut) {
      List<HookMethod.Parameter> parameters = new ArrayList<>();
      for (Type type : Type.getArgumentTypes(descriptor)) {
        Annotation source = ofParameters.get(parameters.size());
        parameters.add(
            source == null
                ? new HookMethod.Parameter(HookMethod.Source.THREAD, type, "")
                : new HookMethod.Parameter(
                    HookMethod.Source.valueOf(source.type.toUpperCase(Locale.ROOT)),
                    type,
                    source.value("value", "")));
      }
      return new HookMethod(
          internalName(),
          name,
          descriptor,
          parameters,
          withShortcut ? shortcut() : null,
          Type.getReturnType(descriptor).equals(SCOPE) && followerOf(name, false) == null);
    }

    private @Nullable HookMethod shortcut() {
      for (Annotation placement : placements) {
        for (Declared other : hooks) {
          if (placement.all("unless").contains(other.name)) {
            return other.method(false);
          }
        }
      }
      return null;
    }

    @Override
    public AnnotationVisitor visitAnnotation(String type, boolean visible) {
      annotations.add(new Annotation(type));
      return annotations.get(annotations.size() - 1);
    }

    @Override
    public AnnotationVisitor visitParameterAnnotation(int parameter, String type, boolean visible) {
      Annotation annotation = new Annotation(type);
      ofParameters.put(parameter, annotation);
      return annotation;
    }
  }
}
