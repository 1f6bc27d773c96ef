package wekagen.roughsets;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import weka.core.Instances;

/** Which rows of a data set a filter catches, and at what threshold. */
public final class Boundary {
  /** What sets the three filters apart. */
  public enum Rule {
    POSITIVE_REGION,
    CLEAN,
    RELABEL
  }

  /** Two rows are alike when their similarity is at least the threshold less this. */
  private static final double TOLERANCE = 1e-12;

  /** How far below the lowest score that can matter the scan's floors lie. */
  private static final double BELOW = 10 * TOLERANCE;

  /** The positions in the data set of the rows to remove or relabel, ascending. */
  public final int[] caught;

  /** The threshold used. It may lie just above 1, and is NaN if it was automatic and nothing was compared. */
  public final double threshold;

  /** The index of the minority's label, or -1 if no row has a class. */
  public final int minority;

  /** Why no rows were compared, or the empty string. */
  public final String obstacle;

  private final Rule rule;
  private final int[][] classes;

  /**
   * Find the boundary.
   *
   * @param fixedThreshold from 0 to 1, or NaN for the automatic threshold
   * @param namedMinority the index of a class label, or -1 for the smallest class
   */
  public Boundary(Instances data, Rule rule, Similarity similarity, double fixedThreshold, int namedMinority)
      throws InterruptedException {
    this.rule = rule;
    Rows rows = new Rows(data);
    classes = group(rows.label, data.numClasses());
    int[] bySize =
        IntStream.range(0, classes.length)
            .filter(c -> classes[c].length > 0)
            .boxed()
            .sorted(Comparator.comparingInt(c -> classes[c].length))
            .mapToInt(c -> c)
            .toArray();
    minority = namedMinority >= 0 || bySize.length == 0 ? namedMinority : bySize[0];
    obstacle = findObstacle(rows, bySize.length);
    if (!obstacle.isEmpty()) {
      threshold = fixedThreshold;
      caught = new int[0];
      return;
    }

    boolean automatic = Double.isNaN(fixedThreshold);
    int[] rare = classes[minority];
    int[] others = IntStream.range(0, rows.size()).filter(i -> rows.label[i] != minority).toArray();
    Scan scan = new Scan(rows, similarity);
    double[] friends = automatic ? friends(scan, rare) : null;
    double least = automatic ? sorted(friends)[rare.length / 2] : fixedThreshold;
    for (int row = 0; row < rows.size(); row++) {
      scan.setFloor(row, isScored(rows.label[row]) ? least - BELOW : Scan.UNWANTED);
    }
    if (rule == Rule.RELABEL && automatic) {
      for (int i = 0; i < rare.length; i++) {
        scan.setFloor(rare[i], friends[i] - BELOW);
      }
    }
    if (rule == Rule.POSITIVE_REGION) {
      scanAcrossClasses(scan, bySize);
    } else {
      scan.between(rare, others);
    }
    threshold = automatic ? Math.max(least, guards(scan, others, friends)) : least;
    caught =
        IntStream.range(0, rows.size())
            .filter(i -> isScored(rows.label[i]) && scan.score(i) >= threshold - TOLERANCE)
            .map(i -> rows.origin[i])
            .toArray();
  }

  /** Whether caught rows get the minority's label. If not, they are removed. */
  public boolean relabels() {
    return rule == Rule.RELABEL;
  }

  private boolean isScored(int label) {
    return rule == Rule.POSITIVE_REGION || label != minority;
  }

  private String findObstacle(Rows rows, int classesPresent) {
    if (classesPresent < 2) {
      return "fewer than two classes have rows";
    }
    if (classes[minority].length == 0) {
      return "the minority class has no rows";
    }
    return rows.hasAttributes() ? "" : "no numeric, date or nominal attribute varies";
  }

  private static int[][] group(int[] labels, int count) {
    int[] left = new int[count];
    for (int label : labels) {
      left[label]++;
    }
    int[][] groups = Arrays.stream(left).mapToObj(int[]::new).toArray(int[][]::new);
    for (int row = labels.length - 1; row >= 0; row--) {
      groups[labels[row]][--left[labels[row]]] = row;
    }
    return groups;
  }

  /** Each minority row's highest similarity to another. */
  private static double[] friends(Scan scan, int[] rare) throws InterruptedException {
    if (rare.length == 1) {
      return new double[] {1};
    }
    scan.within(rare);
    return scores(scan, rare);
  }

  /** Halve the list of classes again and again, so that each cross-class pair is met once, and no other. */
  private void scanAcrossClasses(Scan scan, int[] labels) throws InterruptedException {
    if (labels.length > 1) {
      int[] smaller = Arrays.copyOfRange(labels, 0, labels.length / 2);
      int[] larger = Arrays.copyOfRange(labels, labels.length / 2, labels.length);
      scan.between(members(smaller), members(larger));
      scanAcrossClasses(scan, smaller);
      scanAcrossClasses(scan, larger);
    }
  }

  private int[] members(int[] labels) {
    return Arrays.stream(labels).flatMap(c -> Arrays.stream(classes[c])).toArray();
  }

  /** The lowest threshold that keeps the damage to every class within its limit. */
  private double guards(Scan scan, int[] others, double[] friends) {
    int[] rare = classes[minority];
    int spare = Math.max(0, others.length - rare.length);
    double highest;
    if (rule == Rule.POSITIVE_REGION) {
      highest = guard(scan, rare, rare.length / 10);
    } else if (rule == Rule.CLEAN) {
      highest = guard(scan, others, Math.min(others.length / 4, spare));
    } else {
      double[] enemies = scores(scan, rare);
      long hard = IntStream.range(0, rare.length).filter(i -> enemies[i] >= friends[i] - TOLERANCE).count();
      highest = guard(scan, others, Math.min(others.length / 4, Math.min(spare / 2, (int) hard)));
    }
    for (int c = 0; c < classes.length; c++) {
      int size = classes[c].length;
      if (c != minority && size > 0) {
        highest = Math.max(highest, guard(scan, classes[c], size - Math.min(rare.length, (size + 1) / 2)));
      }
    }
    return highest;
  }

  /** A threshold that catches at most {@code limit} of the rows and splits no tie. */
  private static double guard(Scan scan, int[] rows, int limit) {
    return sorted(scores(scan, rows))[rows.length - 1 - limit] + 2 * TOLERANCE;
  }

  private static double[] scores(Scan scan, int[] rows) {
    return Arrays.stream(rows).mapToDouble(scan::score).toArray();
  }

  private static double[] sorted(double[] values) {
    return Arrays.stream(values).sorted().toArray();
  }
}
