package wekagen.roughsets;

import java.util.Arrays;

/**
 * A few neighbouring rows of a {@link Sketch}, stored by axis so that one row is compared with all of them
 * in flat loops that the JIT compiler vectorises. Keep those loops small and free of branches.
 */
final class Tile {
  static final int SIZE = 1024;

  final int[] rows;

  /** How far each row still has to look; see {@link Similarity#reach}. */
  final float[] reach;

  /** After {@link #compare}: positive for the rows that need an exact comparison, else 0. */
  final float[] margin;

  private final Sketch sketch;
  private final float[][] columns;
  private final float[] square;
  private final float[] halfLength;
  private final float[] low;
  private final float[] high;
  private final float[] zeros;
  private float longest;
  private float widestReach = Float.MAX_VALUE;

  Tile(Sketch sketch, int[] rows) {
    this.sketch = sketch;
    this.rows = rows;
    columns = new float[sketch.axes][rows.length];
    reach = new float[rows.length];
    margin = new float[rows.length];
    square = new float[rows.length];
    halfLength = new float[rows.length];
    zeros = new float[rows.length];
    low = sketch.points[rows[0]].clone();
    high = low.clone();
    for (int j = 0; j < rows.length; j++) {
      square[j] = sketch.square[rows[j]];
      halfLength[j] = sketch.halfLength[rows[j]];
      longest = Math.max(longest, halfLength[j]);
      for (int k = 0; k < columns.length; k++) {
        columns[k][j] = sketch.points[rows[j]][k];
        low[k] = Math.min(low[k], columns[k][j]);
        high[k] = Math.max(high[k], columns[k][j]);
      }
    }
  }

  /** Take note of reaches that have shrunk, so that more rows can skip the tile. */
  void tighten() {
    widestReach = reach[0];
    for (float value : reach) {
      widestReach = value > widestReach ? value : widestReach;
    }
  }

  /** Fill {@link #margin} for one row, and tell whether any of it is positive. */
  boolean compare(int row, float rowReach) {
    float[] point = sketch.points[row];
    if (distanceToBox(point) > Math.max(rowReach, widestReach) * (sketch.halfLength[row] + longest)) {
      return false;
    }
    start(margin, reach, halfLength, square, rowReach, sketch.halfLength[row]);
    for (int k = 0; k < point.length; k += Sketch.STRIDE) {
      float first = k < sketch.negativeAxes ? -point[k] : point[k];
      add(margin, columns, k, 2 * first, 2 * point[k + 1], 2 * point[k + 2], 2 * point[k + 3]);
    }
    finish(margin, sketch.square[row]);
    return !Arrays.equals(margin, zeros);
  }

  /** A lower bound on the distance from a point to every row here. */
  private double distanceToBox(float[] point) {
    double sum = 0;
    double size = 0;
    for (int k = 0; k < point.length; k++) {
      float below = low[k] - point[k];
      float above = point[k] - high[k];
      double twiceGap = below + Math.abs(below) + (above + Math.abs(above));
      double farthest = k < sketch.negativeAxes ? Math.abs(below) + Math.abs(above) : 0;
      sum += k < sketch.negativeAxes ? -farthest * farthest : twiceGap * twiceGap / 4;
      size += point[k] * point[k] + twiceGap * twiceGap + farthest * farthest;
    }
    return sum - sketch.error * size;
  }

  private static void start(float[] sum, float[] reach, float[] half, float[] square, float r, float h) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] = Math.max(reach[j], r) * (half[j] + h) - square[j];
    }
  }

  private static void add(float[] sum, float[][] columns, int k, float a, float b, float c, float d) {
    float[] as = columns[k];
    float[] bs = columns[k + 1];
    float[] cs = columns[k + 2];
    float[] ds = columns[k + 3];
    for (int j = 0; j < sum.length; j++) {
      sum[j] += a * as[j] + b * bs[j] + (c * cs[j] + d * ds[j]);
    }
  }

  private static void finish(float[] sum, float square) {
    for (int j = 0; j < sum.length; j++) {
      float value = sum[j] - square;
      sum[j] = value + Math.abs(value);
    }
  }
}
