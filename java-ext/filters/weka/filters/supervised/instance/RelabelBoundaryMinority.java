package weka.filters.supervised.instance;

import wekagen.roughsets.Boundary;
import wekagen.roughsets.RoughSetFilter;

/** Hands the minority's rough-set boundary to the minority. */
public class RelabelBoundaryMinority extends RoughSetFilter {
  private static final long serialVersionUID = 1L;

  @Override
  public Boundary.Rule rule() {
    return Boundary.Rule.RELABEL;
  }

  @Override
  protected String purpose() {
    return "Gives the minority's label to the rows of other classes that are alike to a minority row."
        + " No row is removed, and relabelling does not spread.";
  }

  public static void main(String[] arguments) {
    runFilter(new RelabelBoundaryMinority(), arguments);
  }
}
