package weka.filters.supervised.instance;

import wekagen.roughsets.Boundary;
import wekagen.roughsets.RoughSetFilter;

/** Keeps the rough-set positive region of every class. */
public class PositiveRegion extends RoughSetFilter {
  private static final long serialVersionUID = 1L;

  @Override
  public Boundary.Rule rule() {
    return Boundary.Rule.POSITIVE_REGION;
  }

  @Override
  protected String purpose() {
    return "Removes every row that is alike to a row of another class, minority rows included."
        + " It edits noisy borders and is no cure for imbalance.";
  }

  public static void main(String[] arguments) {
    runFilter(new PositiveRegion(), arguments);
  }
}
