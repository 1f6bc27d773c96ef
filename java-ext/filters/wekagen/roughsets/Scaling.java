package wekagen.roughsets;

import java.util.Arrays;

/** How a numeric attribute is brought to the range 0 to 1. The constants are spelled as users type them. */
public enum Scaling {
  /** By each value's rank, so that neither an outlier nor skew mutes the attribute. */
  rank,
  /** By the values themselves. */
  range;

  /** Scale a column in place. It has two different finite values; the others become the mean. */
  void apply(double[] column) {
    if (this == rank) {
      replaceByRanks(column);
    }
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (double value : column) {
      if (Double.isFinite(value)) {
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
    double unit = Double.isFinite(high - low) ? 1 : 0.5; // halve a range that would overflow
    boolean gaps = false;
    for (int i = 0; i < column.length; i++) {
      column[i] = (column[i] * unit - low * unit) / (high * unit - low * unit);
      gaps |= !Double.isFinite(column[i]);
    }
    if (gaps) {
      double mean = Arrays.stream(column).filter(Double::isFinite).average().getAsDouble();
      Arrays.setAll(column, i -> Double.isFinite(column[i]) ? column[i] : mean);
    }
  }

  /** Equal values share their mean rank. */
  private static void replaceByRanks(double[] column) {
    int[] order = finiteInOrder(column);
    int from = 0;
    while (from < order.length) {
      int to = from + 1;
      while (to < order.length && column[order[to]] == column[order[from]]) {
        to++;
      }
      for (int i = from; i < to; i++) {
        column[order[i]] = (from + to - 1) / 2.0;
      }
      from = to;
    }
  }

  /**
   * The positions of the finite values, from the least value to the greatest. This is a radix sort, because
   * Java's library sorts positions only as objects, which takes longer than the whole scan.
   */
  private static int[] finiteInOrder(double[] column) {
    long[] keys = new long[column.length];
    int[] order = new int[column.length];
    int count = 0;
    for (int i = 0; i < column.length; i++) {
      long bits = Double.doubleToRawLongBits(column[i]);
      keys[i] = bits < 0 ? ~bits : bits ^ Long.MIN_VALUE; // as unsigned numbers, in the order of the values
      if (Double.isFinite(column[i])) {
        order[count++] = i;
      }
    }
    order = Arrays.copyOf(order, count);
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      order = sortedByByte(order, keys, shift);
    }
    return order;
  }

  private static int[] sortedByByte(int[] order, long[] keys, int shift) {
    int[] next = new int[257];
    for (int position : order) {
      next[(int) (keys[position] >>> shift & 255) + 1]++;
    }
    for (int digit = 1; digit < next.length; digit++) {
      next[digit] += next[digit - 1];
    }
    int[] sorted = new int[order.length];
    for (int position : order) {
      sorted[next[(int) (keys[position] >>> shift & 255)]++] = position;
    }
    return sorted;
  }
}
