package wekagen.roughsets;

/** The options of a filter, checked. With neither a threshold nor a share, it chooses for itself. */
public final class Settings {
  final Similarity similarity;
  final Scaling scaling;

  /** The similarity from which rows are alike, or NaN. */
  final double threshold;

  /** The largest share of the scored rows that may be caught, or NaN. */
  final double share;

  /** The index of the minority's label, or -1 for the smallest class. */
  final int minority;

  public Settings(Similarity similarity, Scaling scaling, double threshold, double share, int minority) {
    this.similarity = similarity;
    this.scaling = scaling;
    this.threshold = threshold;
    this.share = share;
    this.minority = minority;
  }

  boolean isAutomatic() {
    return Double.isNaN(threshold) && Double.isNaN(share);
  }
}
