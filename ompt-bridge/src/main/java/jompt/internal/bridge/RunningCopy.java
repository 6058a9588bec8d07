package jompt.internal.bridge;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Carries values between two copies of the API: records and enums by their names, and interfaces as
 * proxies. It goes by the declared type, so an application's object that travels as an {@code
 * Object} stays itself. Not thread-safe, but its proxies are.
 */
final class RunningCopy {
  private static final Set<Class<?>> WHOLE =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  static {
    // Loads the nested classes, which must come from this copy too.
    WHOLE.addAll(List.of(RunningCopy.class.getNestMembers()));
  }

  private final Map<Class<?>, RecordShape> shapes = new HashMap<>();

  /** How to read a record of one copy, and make it in the other. */
  private record RecordShape(
      List<Method> accessors, List<Type> types, Constructor<?> constructor) {}

  /**
   * Loads all of the API that a type leads to. After an attach the rest would come from the boot
   * loader, and the JVM refuses to link parts of two copies.
   */
  static void loadWhole(Type type) {
    if (type instanceof ParameterizedType generic) {
      Arrays.stream(generic.getActualTypeArguments()).forEach(RunningCopy::loadWhole);
    } else if (type instanceof Class<?> named && isApi(named) && WHOLE.add(named)) {
      Arrays.stream(named.getMethods())
          .map(Method::getGenericReturnType)
          .forEach(RunningCopy::loadWhole);
      Arrays.stream(named.getDeclaredClasses()).forEach(RunningCopy::loadWhole);
      if (named.isSealed()) {
        Arrays.stream(named.getPermittedSubclasses()).forEach(RunningCopy::loadWhole);
      }
    }
  }

  @Nullable Object convert(@Nullable Object value, Type wanted) {
    if (value != null && wanted instanceof ParameterizedType generic) {
      return convertParts(value, generic.getActualTypeArguments());
    }
    if (value == null
        || !(wanted instanceof Class<?> type)
        || !isApi(type)
        || type.isInstance(value)) {
      return value;
    }
    try {
      if (value instanceof Enum<?> constant) {
        return twin(constant.getDeclaringClass(), type).getField(constant.name()).get(null);
      }
      if (value instanceof Record && isApi(value.getClass())) {
        return convertRecord(value, type);
      }
      if (Proxy.isProxyClass(value.getClass())
          && Proxy.getInvocationHandler(value) instanceof Forwarder forwarder) {
        return forwarder.target;
      }
      return Proxy.newProxyInstance(
          type.getClassLoader(), new Class<?>[] {type}, new Forwarder(value));
    } catch (ReflectiveOperationException | IllegalArgumentException mismatch) {
      throw otherVersion(type.getName(), mismatch);
    }
  }

  private Object convertParts(Object value, Type[] parts) {
    if (value instanceof Optional<?> optional) {
      return optional.map(content -> convert(content, parts[0]));
    }
    if (value instanceof Collection<?> collection) {
      List<?> elements = collection.stream().map(element -> convert(element, parts[0])).toList();
      return value instanceof Set
          ? Collections.unmodifiableSet(new LinkedHashSet<>(elements))
          : elements;
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> converted = new LinkedHashMap<>();
      map.forEach((key, entry) -> converted.put(convert(key, parts[0]), convert(entry, parts[1])));
      return Collections.unmodifiableMap(converted);
    }
    return value;
  }

  private Object convertRecord(Object value, Class<?> wanted) throws ReflectiveOperationException {
    RecordShape shape = shapes.get(value.getClass());
    if (shape == null) {
      shape = shapeOf(value.getClass(), twin(value.getClass(), wanted));
      shapes.put(value.getClass(), shape);
    }
    Object[] components = new Object[shape.types().size()];
    for (int i = 0; i < components.length; i++) {
      components[i] = convert(shape.accessors().get(i).invoke(value), shape.types().get(i));
    }
    return shape.constructor().newInstance(components);
  }

  private static RecordShape shapeOf(Class<?> from, Class<?> to) throws NoSuchMethodException {
    List<RecordComponent> components = List.of(to.getRecordComponents());
    Method[] accessors = new Method[components.size()];
    for (int i = 0; i < accessors.length; i++) {
      accessors[i] = from.getMethod(components.get(i).getName());
    }
    return new RecordShape(
        List.of(accessors),
        components.stream().map(RecordComponent::getGenericType).toList(),
        to.getConstructor(
            components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)));
  }

  /** Returns the class of the same name in the copy that another class belongs to. */
  private static Class<?> twin(Class<?> type, Class<?> ofOtherCopy) throws ClassNotFoundException {
    return Class.forName(type.getName(), false, ofOtherCopy.getClassLoader());
  }

  private static boolean isApi(Class<?> type) {
    return type.getName().startsWith("jompt.ompt.");
  }

  private static IllegalStateException otherVersion(String member, Exception cause) {
    return new IllegalStateException(
        "the application's ompt-bridge and the agent differ in "
            + member
            + ": use one version of both",
        cause);
  }

  private static final class Forwarder implements InvocationHandler {
    final Object target;

    Forwarder(Object target) {
      this.target = target;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      RunningCopy copy = new RunningCopy();
      Object[] given = arguments == null ? new Object[0] : arguments.clone();
      try {
        Class<?>[] parameters = method.getParameterTypes();
        for (int i = 0; i < given.length; i++) {
          if (isApi(parameters[i])) {
            parameters[i] = twin(parameters[i], target.getClass());
            given[i] = copy.convert(given[i], parameters[i]);
          } else if (given[i] != null
              && Proxy.isProxyClass(given[i].getClass())
              && Proxy.getInvocationHandler(given[i]) instanceof Forwarder other) {
            given[i] = other.target;
          }
        }
        Method theirs =
            twin(method.getDeclaringClass(), target.getClass())
                .getMethod(method.getName(), parameters);
        return copy.convert(theirs.invoke(target, given), method.getGenericReturnType());
      } catch (InvocationTargetException failure) {
        throw failure.getCause();
      } catch (ReflectiveOperationException mismatch) {
        throw otherVersion(method.getName(), mismatch);
      }
    }
  }
}
