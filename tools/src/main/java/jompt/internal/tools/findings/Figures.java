package jompt.internal.tools.findings;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Writes measured figures for people to read, the same in every locale. */
public final class Figures {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Figures() {}

  /** Returns a form such as {@code 850 ns}, {@code 12.5 ms} or {@code 3.2 s}. */
  public static String duration(long nanos) {
    if (nanos == 0) {
      return "0 s";
    }
    if (nanos < 1_000) {
      return nanos + " ns";
    }
    if (nanos < 999_500) {
      return number(nanos / 1e3) + " us";
    }
    if (nanos < 999_500_000) {
      return number(nanos / 1e6) + " ms";
    }
    return nanos < 1e12 ? number(nanos / 1e9) + " s" : count(Math.round(nanos / 1e9)) + " s";
  }

  /** Returns at most three significant digits. */
  public static String number(double value) {
    return BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  /** Returns a form such as {@code 1,200,000}. */
  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Returns a form such as {@code 1 task} or {@code 2 tasks}. */
  public static String count(long value, String noun) {
    return count(value) + " " + (value == 1 ? noun : noun + "s");
  }

  /** Returns a fraction as a whole percentage. */
  public static String percent(double fraction) {
    long percent = Math.round(100 * fraction);
    return percent == 0 && fraction > 0 ? "<1%" : percent + "%";
  }

  /** Returns {@code part} as a whole percentage of {@code whole}, which it cannot exceed. */
  public static String percent(long part, long whole) {
    return percent(whole == 0 ? 0 : Math.min(1, (double) part / whole));
  }
}
