package wekagen.roughsets;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** What a {@link Boundary} does to each class, in words. Weka and Python both show these. */
public final class Outcome {
  private final String filter;
  private final Attribute target;
  private final Boundary boundary;
  private final int[] before;
  private final int[] caught;

  public Outcome(String filter, Instances input, Boundary boundary) {
    this.filter = filter;
    this.boundary = boundary;
    target = input.classAttribute();
    before = new int[input.numClasses()];
    caught = new int[before.length];
    for (Instance row : input) {
      if (!row.classIsMissing()) {
        before[(int) row.classValue()]++;
      }
    }
    for (int row : boundary.caught) {
      caught[(int) input.get(row).classValue()]++;
    }
  }

  /** The threshold, and the rows caught in each class. */
  String summary() {
    StringBuilder text = new StringBuilder(filter + ": threshold " + boundary.threshold);
    if (boundary.caught.length == 0) {
      text.append("; nothing changed").append(boundary.obstacle.isEmpty() ? "" : ": " + boundary.obstacle);
    }
    for (int c = 0; c < before.length; c++) {
      text.append("\n  " + target.value(c) + (c == boundary.minority ? " (minority): " : ": "));
      text.append(caught[c] + " of " + before[c] + " rows " + verb());
    }
    return text + "\n";
  }

  /** A line on the harm that the user's own threshold or share did, or the empty string. */
  public String warning() {
    if (boundary.settings.isAutomatic()) {
      return "";
    }
    List<String> harms = new ArrayList<>();
    for (int c = 0; c < before.length; c++) {
      if (caught[c] > 0 && caught[c] == before[c]) {
        harms.add(text("emptied the class '%s'", target.value(c)));
      } else if (2 * caught[c] > before[c]) {
        harms.add(text("%s %,d of the %,d rows of '%s'", verb(), caught[c], before[c], target.value(c)));
      }
    }
    int added = boundary.relabels() ? boundary.caught.length : 0;
    if (added > 0 && added > before[boundary.minority]) {
      String label = target.value(boundary.minority);
      harms.add(text("added %,d rows to the %,d real ones of '%s'", added, before[boundary.minority], label));
    }
    if (harms.isEmpty()) {
      return "";
    }
    String advice =
        Double.isNaN(boundary.settings.share)
            ? "Leave the threshold at auto, or give a share of rows, such as 0.05, in its place."
            : "A smaller share does less harm.";
    return filter + " " + String.join(", and ", harms) + ". " + advice;
  }

  private String verb() {
    return boundary.relabels() ? "relabelled" : "removed";
  }

  private static String text(String format, Object... values) {
    return String.format(Locale.US, format, values);
  }
}
