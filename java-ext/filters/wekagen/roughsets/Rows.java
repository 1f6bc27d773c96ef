package wekagen.roughsets;

import java.util.Arrays;
import java.util.stream.IntStream;
import weka.core.Instances;

/**
 * The labelled rows of a data set, as the similarities see them.
 *
 * <p>A number is scaled to u in [0, 1] and stands for the pair (u, 1 - u); a nominal value stands for a
 * one-hot vector. These vectors are never built: their dot product is (a + b) / 2 - D, where a and b are
 * their squared lengths and the distance D sums the squared differences of u and the unequal nominal values.
 */
final class Rows {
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

  Rows(Instances data) throws InterruptedException {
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
      numbers[i] = scale(raw[i], numeric, low, high);
      codes[i] = recode(raw[i], nominal, seen);
      raw[i] = null;
    }
    for (int k = 0; k < numeric.length; k++) {
      if (gaps[numeric[k]]) {
        fillWithMean(k);
      }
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

  private static double[] scale(double[] row, int[] columns, double[] low, double[] high) {
    double[] scaled = new double[columns.length];
    for (int k = 0; k < columns.length; k++) {
      int j = columns[k];
      double unit = Double.isFinite(high[j] - low[j]) ? 1 : 0.5; // halve a range that would overflow
      scaled[k] = (row[j] * unit - low[j] * unit) / (high[j] * unit - low[j] * unit);
    }
    return scaled;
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

  private void fillWithMean(int k) {
    double mean = Arrays.stream(numbers).mapToDouble(u -> u[k]).filter(Double::isFinite).average().orElse(0);
    for (double[] row : numbers) {
      row[k] = Double.isFinite(row[k]) ? row[k] : mean;
    }
  }

  private double measure(int row) {
    double sum = 0;
    for (double u : numbers[row]) {
      sum += u * u + (1 - u) * (1 - u);
    }
    return sum + levels.length;
  }
}
