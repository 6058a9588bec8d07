/** Calls methods with monitors often enough for both of HotSpot's compilers. */
public class HotMonitors {
  static int count;

  synchronized void method() { count++; }

  static synchronized int staticMethod(int i) { return i % 2 == 0 ? count++ : count--; }

  void blocks(Object inner) {
    synchronized (this) {
      synchronized (inner) {
        count++;
      }
    }
  }

  public static void main(String[] args) {
    HotMonitors hot = new HotMonitors();
    for (int i = 0; i < 30_000; i++) {
      hot.method();
      staticMethod(i);
      hot.blocks(args);
    }
    System.out.println("count " + count);
  }
}
