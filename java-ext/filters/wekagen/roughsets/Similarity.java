package wekagen.roughsets;

/**
 * How alike two rows are, from 0 to 1. The constants are spelled as users type them.
 *
 * <p>Each is given the rows' squared lengths, and their distance as {@link Rows} defines it.
 */
public enum Similarity {
  dice,
  cosine,
  jaccard;

  double of(double a, double b, double distance) {
    double product = (a + b) / 2 - distance;
    switch (this) {
      case cosine:
        return product / Math.sqrt(a * b);
      case jaccard:
        return product / (a + b - product);
      default:
        return 2 * product / (a + b);
    }
  }

  /** The most that a pair's {@link Sketch} distance, over (a + b) / 2, can be at this similarity. */
  double reach(double similarity) {
    return this == jaccard ? (1 - similarity) / (1 + similarity) : 1 - similarity;
  }
}
