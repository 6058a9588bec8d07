import java.lang.reflect.Field;
import java.util.Map;
import java.util.WeakHashMap;
import sun.misc.Unsafe;

/**
 * Right answer: spinning_thread in serializerFor. After apache/fory issue 2367. The loop that a
 * racing resize leaves in a bucket is tied on purpose here, so that every run hangs.
 */
public class CorruptedMapSpins {
  static final Map<String, String> SERIALIZERS = new WeakHashMap<>();

  static String serializerFor(String type) {
    return SERIALIZERS.get(type);
  }

  public static void main(String[] args) throws Exception {
    SERIALIZERS.put("Aa", "first"); // "Aa" and "BB" share a hash code.
    Field instance = Unsafe.class.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Unsafe unsafe = (Unsafe) instance.get(null);
    Object entry = SERIALIZERS.entrySet().iterator().next();
    unsafe.putObject(entry, unsafe.objectFieldOffset(entry.getClass().getDeclaredField("next")), entry);
    System.out.println("stuck");
    System.out.println(serializerFor("BB"));
  }
}
