package wekagen.roughsets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  private static final String DUPLICATES =
      "most minority rows have a duplicate, as in a bootstrap sample, so the automatic threshold is 1;"
          + " give a share of rows instead";

  /** The positions in the data set of the rows to remove or relabel, ascending. */
  public final int[] caught;

  /** For each caught row, its highest similarity to a row that can catch it. */
  public final double[] scores;

  /** For each caught row, the position of the first row to which it has that similarity. */
  public final int[] caughtBy;

  /** The threshold used. It may lie just above 1, and is NaN if none was given and nothing was compared. */
  public final double threshold;

  /** The index of the minority's label, or -1 if no row has a class. */
  public final int minority;

  /** Why the data gave the filter nothing to work with, or the empty string. */
  public final String obstacle;

  final Settings settings;

  private final Rule rule;
  private final int[][] classes;

  public Boundary(Instances data, Rule rule, Settings settings) throws InterruptedException {
    this.rule = rule;
    this.settings = settings;
    Rows rows = new Rows(data, settings.scaling);
    classes = group(rows.label, data.numClasses());
    int[] bySize =
        IntStream.range(0, classes.length)
            .filter(c -> classes[c].length > 0)
            .boxed()
            .sorted(Comparator.comparingInt(c -> classes[c].length))
            .mapToInt(c -> c)
            .toArray();
    minority = settings.minority >= 0 || bySize.length == 0 ? settings.minority : bySize[0];
    String hindrance = findObstacle(rows, bySize.length);
    if (!hindrance.isEmpty()) {
      obstacle = hindrance;
      threshold = settings.threshold;
      caught = caughtBy = new int[0];
      scores = new double[0];
      return;
    }

    int[] rare = classes[minority];
    int[] others = IntStream.range(0, rows.size()).filter(i -> rows.label[i] != minority).toArray();
    int[] scored = rule == Rule.POSITIVE_REGION ? IntStream.range(0, rows.size()).toArray() : others;
    Scan scan = new Scan(rows, settings.similarity);
    double[] friends = settings.isAutomatic() ? friends(scan, rare) : null;
    double least = leastThreshold(friends);
    for (int i = 0; i < rare.length; i++) {
      scan.setFloor(rare[i], rule == Rule.RELABEL && friends != null ? friends[i] - BELOW : Scan.UNWANTED);
    }
    for (int row : scored) {
      scan.setFloor(row, least - BELOW);
    }
    if (rule == Rule.POSITIVE_REGION) {
      scanAcrossClasses(scan, bySize);
    } else {
      scan.between(rare, others);
    }

    if (settings.isAutomatic()) {
      threshold = Math.max(least, guards(scan, others, friends));
    } else {
      threshold = Double.isNaN(settings.share) ? least : thresholdForShare(scan, scored);
    }
    int[] found = Arrays.stream(scored).filter(i -> scan.score(i) >= threshold - TOLERANCE).toArray();
    caught = Arrays.stream(found).map(i -> rows.origin[i]).toArray();
    scores = scores(scan, found);
    caughtBy = Arrays.stream(catchers(rows, scan, found)).map(i -> rows.origin[i]).toArray();
    boolean blinded = settings.isAutomatic() && threshold == 1 && found.length == 0 && rare.length > 1;
    obstacle = blinded ? DUPLICATES : "";
  }

  /** Whether caught rows get the minority's label. If not, they are removed. */
  public boolean relabels() {
    return rule == Rule.RELABEL;
  }

  /** What is known of the threshold before the classes are compared. */
  private double leastThreshold(double[] friends) {
    if (settings.isAutomatic()) {
      return sorted(friends)[friends.length / 2];
    }
    return Double.isNaN(settings.share) ? settings.threshold : 0;
  }

  private double thresholdForShare(Scan scan, int[] scored) {
    int limit = (int) (settings.share * scored.length * (1 + TOLERANCE)); // 0.29 * 100 is just under 29
    return limit < scored.length ? guard(scan, scored, limit) : 0;
  }

  /** The first row that gives each of the {@code found} rows its score. */
  private int[] catchers(Rows rows, Scan scan, int[] found) {
    int[] catchers = Arrays.stream(found).map(scan::nearest).toArray();
    Map<Object, List<Integer>> waiting = new HashMap<>(); // the scan stops at a duplicate, not at the first
    for (int k = 0; k < found.length; k++) {
      if (scan.score(found[k]) == 1) {
        waiting.computeIfAbsent(rows.content(found[k]), content -> new ArrayList<>()).add(k);
      }
    }
    Set<Object> met = new HashSet<>();
    for (int row = 0; row < rows.size() && !waiting.isEmpty(); row++) {
      int label = rows.label[row];
      if (rule != Rule.POSITIVE_REGION && label != minority) {
        continue;
      }
      Object content = rows.content(row);
      if (waiting.containsKey(content) && met.add(Arrays.asList(content, label))) {
        for (int k : waiting.get(content)) {
          if (rows.label[found[k]] != label) {
            catchers[k] = Math.min(catchers[k], row);
          }
        }
      }
    }
    return catchers;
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
