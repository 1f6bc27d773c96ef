package wekagen.roughsets;

import java.util.Arrays;

/**
 * Rows as points in single precision, whose squared distance never exceeds the distance D of {@link Rows}.
 *
 * <p>The sketch only rules pairs out; every pair that it lets through is scored exactly. Two rows of
 * similarity s have a sketch distance of at most {@code reach(s) * (a + b) / 2}. For the cosine that holds
 * once (sqrt a - sqrt b)^2 / 2 is taken off D, so it gets a first axis that counts negatively.
 */
final class Sketch {
  /** The axes are padded to a multiple of this, which {@link Tile} handles in one pass. */
  static final int STRIDE = 4;

  /** Nominal values share this many one-hot axes at most. Sharing can only shorten a distance. */
  private static final int BUCKETS = 8;

  private static final double ROOT_HALF = Math.sqrt(0.5);
  private static final int SAMPLE = 255;

  /** Smaller coordinates become 0, because arithmetic on their subnormal products is very slow. */
  private static final double TINY = 1e-15;

  /** By row, centred on a sample's median so that rounding errors stay small beside the distances. */
  final float[][] points;

  /** Each point's product with itself, less an allowance for every rounding error of a distance. */
  final float[] square;

  /** Half of each row's squared length, rounded up. */
  final float[] halfLength;

  /** 1 if the first axis counts negatively, else 0. */
  final int negativeAxes;

  final int axes;

  /** The most by which rounding can change a distance, as a share of the points' squared lengths. */
  final double error;

  Sketch(Rows rows, Similarity similarity) throws InterruptedException {
    negativeAxes = similarity == Similarity.cosine ? 1 : 0;
    int used = negativeAxes + rows.numbers[0].length + Arrays.stream(rows.levels).map(Sketch::width).sum();
    axes = (used + STRIDE - 1) / STRIDE * STRIDE;
    error = (axes + 16) * 0x1p-22;
    points = new float[rows.size()][];
    square = new float[rows.size()];
    halfLength = new float[rows.size()];
    double[] centre = centre(rows);
    for (int row = 0; row < points.length; row++) {
      Scan.stopIfInterrupted();
      store(row, place(rows, row), centre);
      halfLength[row] = (float) (rows.squaredLength[row] / 2 * (1 + 1e-5));
    }
  }

  /** The rows in an order in which each run of {@code run} of them lies in a small box. */
  int[] clustered(int[] rows, int run) throws InterruptedException {
    int[] order = rows.clone();
    split(order, 0, order.length, run);
    return order;
  }

  private void split(int[] rows, int from, int to, int run) throws InterruptedException {
    if (to - from <= run) {
      return;
    }
    Scan.stopIfInterrupted();
    int axis = widestAxis(rows, from, to);
    long[] keys = new long[to - from];
    for (int i = 0; i < keys.length; i++) {
      int bits = Float.floatToIntBits(points[rows[from + i]][axis]);
      keys[i] = (long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << 32 | rows[from + i];
    }
    Arrays.sort(keys);
    for (int i = 0; i < keys.length; i++) {
      rows[from + i] = (int) keys[i];
    }
    int middle = from + (keys.length + run - 1) / run / 2 * run;
    split(rows, from, middle, run);
    split(rows, middle, to, run);
  }

  private int widestAxis(int[] rows, int from, int to) {
    double[] spread = new double[axes];
    int step = Math.max(1, (to - from) / SAMPLE);
    int half = (to - from) / 2;
    for (int i = from; i < from + half; i += step) {
      for (int k = negativeAxes; k < axes; k++) {
        spread[k] += Math.abs(points[rows[i]][k] - points[rows[i + half]][k]);
      }
    }
    return weka.core.Utils.maxIndex(spread);
  }

  private static int width(int levels) {
    return levels == 2 ? 1 : Math.min(levels, BUCKETS);
  }

  private double[] place(Rows rows, int row) {
    double[] point = new double[axes];
    if (negativeAxes > 0) {
      point[0] = Math.sqrt(rows.squaredLength[row] / 2);
    }
    System.arraycopy(rows.numbers[row], 0, point, negativeAxes, rows.numbers[row].length);
    int axis = negativeAxes + rows.numbers[row].length;
    for (int k = 0; k < rows.levels.length; k++) {
      int width = width(rows.levels[k]);
      point[axis + rows.codes[row][k] % width] = width == 1 ? rows.codes[row][k] : ROOT_HALF;
      axis += width;
    }
    return point;
  }

  private double[] centre(Rows rows) {
    double[][] sample = new double[Math.min(SAMPLE / 8, rows.size())][];
    Arrays.setAll(sample, i -> place(rows, i * (rows.size() / sample.length)));
    double[] centre = new double[axes];
    double[] column = new double[sample.length];
    for (int k = 0; k < axes; k++) {
      for (int i = 0; i < column.length; i++) {
        column[i] = sample[i][k];
      }
      Arrays.sort(column);
      centre[k] = column[column.length / 2];
    }
    return centre;
  }

  private void store(int row, double[] place, double[] centre) {
    points[row] = new float[axes];
    double sum = 0;
    for (int k = 0; k < axes; k++) {
      double z = place[k] - centre[k];
      points[row][k] = Math.abs(z) < TINY ? 0 : (float) z;
      sum += z * z * ((k < negativeAxes ? -1 : 1) - error);
    }
    square[row] = (float) sum;
  }
}
