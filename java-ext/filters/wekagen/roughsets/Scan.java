package wekagen.roughsets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Keeps one score for each row, and raises it to the row's highest similarity among the pairs scanned.
 *
 * <p>A score starts at a floor below which nobody cares, which lets most pairs be ruled out cheaply.
 * Each score ends as a maximum of exact values, so it depends on neither the order nor the threads.
 */
final class Scan {
  /** The floor of a row whose score is not wanted. */
  static final double UNWANTED = 2;

  /** Pairs times axes from which a scan uses several threads: some tenths of a second on one. */
  private static final double PARALLEL_WORK = 1e9;

  /** More than the rounding error of an exact similarity. */
  private static final double ROUNDING = 1e-13;

  /** Rows compared between two calls of {@link Tile#tighten}. */
  private static final int TIGHTEN_EVERY = 128;

  private final Rows rows;
  private final Similarity similarity;
  private final Sketch sketch;
  private final AtomicLongArray scores;
  private final int[] nearest;

  Scan(Rows rows, Similarity similarity) throws InterruptedException {
    this.rows = rows;
    this.similarity = similarity;
    sketch = new Sketch(rows, similarity);
    scores = new AtomicLongArray(rows.size());
    nearest = new int[rows.size()];
  }

  static void stopIfInterrupted() throws InterruptedException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedException("The filter was stopped.");
    }
  }

  double score(int row) {
    return Double.longBitsToDouble(scores.get(row));
  }

  /** The row that raised a score above its floor: the first of them, or at a score of 1 any of them. */
  int nearest(int row) {
    return nearest[row];
  }

  void setFloor(int row, double floor) {
    scores.set(row, Double.doubleToLongBits(floor));
  }

  /** Scan every pair of a row from {@code few} and a row from {@code many}. */
  void between(int[] few, int[] many) throws InterruptedException {
    scan(few, sketch.clustered(many, Tile.SIZE));
  }

  /** Scan every pair of two different rows of {@code group}. */
  void within(int[] group) throws InterruptedException {
    int[] clustered = sketch.clustered(group, Tile.SIZE);
    scan(clustered, clustered);
  }

  private void scan(int[] queries, int[] tiled) throws InterruptedException {
    if ((double) queries.length * tiled.length * sketch.axes < PARALLEL_WORK) {
      for (int from = 0; from < tiled.length; from += Tile.SIZE) {
        scanTile(queries, tiled, from);
      }
      return;
    }
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      List<Callable<Void>> tasks = new ArrayList<>();
      for (int from = 0; from < tiled.length; from += Tile.SIZE) {
        int start = from;
        tasks.add(
            () -> {
              scanTile(queries, tiled, start);
              return null;
            });
      }
      for (Future<Void> done : pool.invokeAll(tasks)) {
        done.get();
      }
    } catch (ExecutionException error) {
      if (error.getCause() instanceof Error) {
        throw (Error) error.getCause();
      }
      throw new IllegalStateException(error.getCause());
    } finally {
      pool.shutdownNow();
    }
  }

  private void scanTile(int[] queries, int[] tiled, int from) throws InterruptedException {
    int to = Math.min(from + Tile.SIZE, tiled.length);
    Tile tile = new Tile(sketch, Arrays.copyOfRange(tiled, from, to));
    for (int j = 0; j < tile.rows.length; j++) {
      tile.reach[j] = reach(tile.rows[j]);
    }
    // Within a group, later rows meet this tile's in their own; the nearest come first to shrink reaches.
    int count = queries == tiled ? to : queries.length;
    boolean shrunk = true;
    for (int done = 0; done < count; done++) {
      stopIfInterrupted();
      if (shrunk && done % TIGHTEN_EVERY == 0) {
        tile.tighten();
        shrunk = false;
      }
      int row = queries[count - 1 - done];
      if (tile.compare(row, reach(row))) {
        scoreExactly(row, tile);
        shrunk = true;
      }
    }
  }

  private void scoreExactly(int row, Tile tile) {
    float[] margin = tile.margin;
    for (int j = 0; j < margin.length; j++) {
      if (margin[j] > 0 && tile.rows[j] != row) {
        double value = rows.similarity(similarity, row, tile.rows[j]);
        raise(row, tile.rows[j], value);
        raise(tile.rows[j], row, value);
        tile.reach[j] = reach(tile.rows[j]);
      }
    }
  }

  private void raise(int row, int other, double value) {
    if (improves(row, other, value)) {
      synchronized (sketch.points[row]) {
        if (improves(row, other, value)) {
          nearest[row] = other; // before the score, whose writing shows it to the other threads
          scores.set(row, Double.doubleToLongBits(value));
        }
      }
    }
  }

  private boolean improves(int row, int other, double value) {
    double score = score(row);
    return value > score || value == score && other < nearest[row];
  }

  /** Nothing beats a duplicate, so a row that has met one stops looking. */
  private float reach(int row) {
    double score = score(row);
    return score >= 1 ? -1 : (float) (similarity.reach(score) + ROUNDING);
  }
}
