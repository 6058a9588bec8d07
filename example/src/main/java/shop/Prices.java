package shop;

import java.util.stream.IntStream;

/** No fault: a parallel stream that divides well. */
final class Prices {
  private static final int ARTICLES = 400;

  private Prices() {}

  static int update() {
    return IntStream.range(0, ARTICLES).parallel().mapToDouble(Prices::forecast).toArray().length;
  }

  private static double forecast(int article) {
    double price = article;
    for (int step = 0; step < 100_000; step++) {
      price = Math.sqrt(price + step);
    }
    return price;
  }
}
