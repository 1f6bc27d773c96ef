package weka.filters.supervised.instance;

import wekagen.roughsets.Boundary;
import wekagen.roughsets.RoughSetFilter;

/** Clears the other classes out of the minority's rough-set boundary. */
public class CleanBoundaryMinority extends RoughSetFilter {
  private static final long serialVersionUID = 1L;

  @Override
  public Boundary.Rule rule() {
    return Boundary.Rule.CLEAN;
  }

  @Override
  protected String purpose() {
    return "Removes the rows of other classes that are alike to a minority row."
        + " Every minority row is kept. Try this filter first on imbalanced data.";
  }

  public static void main(String[] arguments) {
    runFilter(new CleanBoundaryMinority(), arguments);
  }
}
