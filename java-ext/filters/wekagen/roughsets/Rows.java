package wekagen.roughsets;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.core.Instances;

/**
 * The labelled rows of a data set, as the similarities see them.
 *
 * <p>A number is scaled to u in [0, 1] and stands for the pair (u, 1 - u); a nominal value stands for a
 * one-hot vector. These vectors are never built: their dot product is (a + b) / 2 - D, where a and b are
 * their squared lengths and the distance D sums the squared differences of u and the unequal nominal values.
 */
final class Rows {
  /** As many as share a line of the processor's cache. */
  private static final int COLUMNS_AT_ONCE = 8;

  private static final int PARALLEL_ROWS = 20_000;

  /** Each row's position in the data set. */
  final int[] origin;

  final int[] label;

  /** By row: u for each numeric attribute that varies. */
  final double[][] numbers;

  /** By row: the code of each nominal attribute that varies. "Missing" has a code of its own. */
  final int[][] codes;

  /** How many codes occur in each column of {@link #codes}. */
  final int[] levels;

  final double[] squaredLength;

  Rows(Instances data, Scaling scaling) throws InterruptedException {
    origin = IntStream.range(0, data.size()).filter(i -> !data.get(i).classIsMissing()).toArray();
    label = Arrays.stream(origin).map(i -> (int) data.get(i).classValue()).toArray();
    double[][] raw = new double[origin.length][];
    double[] low = new double[data.numAttributes()];
    double[] high = new double[low.length];
    boolean[] gaps = new boolean[low.length];
    Arrays.fill(low, Double.POSITIVE_INFINITY);
    Arrays.fill(high, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < raw.length; i++) {
      Scan.stopIfInterrupted();
      raw[i] = data.get(origin[i]).toDoubleArray();
      widen(raw[i], low, high, gaps);
    }
    int[] numeric = features(data).filter(j -> data.attribute(j).isNumeric() && low[j] < high[j]).toArray();
    int[] nominal =
        features(data)
            .filter(j -> data.attribute(j).isNominal() && (low[j] < high[j] || low[j] == high[j] && gaps[j]))
            .toArray();

    numbers = new double[raw.length][];
    codes = new int[raw.length][];
    levels = new int[nominal.length];
    int[][] seen = new int[nominal.length][];
    Arrays.setAll(seen, k -> new int[data.attribute(nominal[k]).numValues() + 1]);
    for (int i = 0; i < raw.length; i++) {
      numbers[i] = pick(raw[i], numeric);
      codes[i] = recode(raw[i], nominal, seen);
      raw[i] = null;
    }
    for (int from = 0; from < numeric.length; from += COLUMNS_AT_ONCE) {
      Scan.stopIfInterrupted();
      scale(from, Math.min(from + COLUMNS_AT_ONCE, numeric.length), scaling);
    }
    squaredLength = new double[raw.length];
    Arrays.setAll(squaredLength, this::measure);
  }

  int size() {
    return origin.length;
  }

  boolean hasAttributes() {
    return size() > 0 && numbers[0].length + levels.length > 0;
  }

  /** An object that is equal for duplicate rows. */
  Object content(int row) {
    DoubleStream scaled = Arrays.stream(numbers[row]).map(Math::abs); // boxed, -0.0 would differ from 0.0
    return DoubleStream.concat(scaled, Arrays.stream(codes[row]).asDoubleStream())
        .boxed()
        .collect(Collectors.toList());
  }

  /** The exact similarity of two rows. It is symmetric to the last bit, and 1 for duplicates. */
  double similarity(Similarity similarity, int first, int second) {
    double[] u = numbers[first];
    double[] v = numbers[second];
    double distance = 0;
    for (int k = 0; k < u.length; k++) {
      distance += (u[k] - v[k]) * (u[k] - v[k]);
    }
    int unequal = 0;
    for (int k = 0; k < levels.length; k++) {
      unequal += codes[first][k] == codes[second][k] ? 0 : 1;
    }
    return Math.min(1, similarity.of(squaredLength[first], squaredLength[second], distance + unequal));
  }

  private static IntStream features(Instances data) {
    return IntStream.range(0, data.numAttributes()).filter(j -> j != data.classIndex());
  }

  private static void widen(double[] row, double[] low, double[] high, boolean[] gaps) {
    for (int j = 0; j < row.length; j++) {
      if (Double.isFinite(row[j])) {
        low[j] = Math.min(low[j], row[j]);
        high[j] = Math.max(high[j], row[j]);
      } else {
        gaps[j] = true;
      }
    }
  }

  private static double[] pick(double[] row, int[] columns) {
    double[] picked = new double[columns.length];
    for (int k = 0; k < columns.length; k++) {
      picked[k] = row[columns[k]];
    }
    return picked;
  }

  private void scale(int from, int to, Scaling scaling) {
    double[][] columns = new double[to - from][size()];
    for (int i = 0; i < size(); i++) {
      for (int k = from; k < to; k++) {
        columns[k - from][i] = numbers[i][k];
      }
    }
    Stream<double[]> each = Arrays.stream(columns);
    (size() < PARALLEL_ROWS ? each : each.parallel()).forEach(scaling::apply);
    for (int i = 0; i < size(); i++) {
      for (int k = from; k < to; k++) {
        numbers[i][k] = columns[k - from][i];
      }
    }
  }

  /** Number the values from 1 as they first occur, so that unused labels take no room. */
  private int[] recode(double[] row, int[] columns, int[][] seen) {
    int[] recoded = new int[columns.length];
    for (int k = 0; k < columns.length; k++) {
      int value = Double.isNaN(row[columns[k]]) ? 0 : (int) row[columns[k]] + 1;
      if (seen[k][value] == 0) {
        seen[k][value] = ++levels[k];
      }
      recoded[k] = seen[k][value];
    }
    return recoded;
  }

  private double measure(int row) {
    double sum = 0;
    for (double u : numbers[row]) {
      sum += u * u + (1 - u) * (1 - u);
    }
    return sum + levels.length;
  }
}
