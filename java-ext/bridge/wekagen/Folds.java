package wekagen;

import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.BatchPredictor;
import weka.core.Instances;

/**
 * Stratified cross-validation that draws its random numbers exactly as Weka's Evaluation does, and
 * hands back whole folds as flat arrays.
 */
public final class Folds {
  private final Instances data;
  private final int count;
  private final Random random;
  private int fold = -1;
  private Instances train;

  public Folds(Instances source, int count, long seed) {
    this.count = count;
    random = new Random(seed);
    data = new Instances(source);
    data.randomize(random);
    data.stratify(count);
  }

  /** Moves on to a later fold. Each training set is shuffled, so the skipped ones are drawn too. */
  public void advance(int target) {
    while (fold < target) {
      train = data.trainCV(count, ++fold, random);
    }
  }

  public Instances train() {
    return train;
  }

  public Instances test() {
    return data.testCV(count, fold);
  }

  public Classifier fit(Classifier template) throws Exception {
    Classifier model = AbstractClassifier.makeCopy(template);
    model.buildClassifier(new Instances(train));
    return model;
  }

  /** For each row: its class, its weight, and then the probability of each class. */
  public static double[] predict(Classifier model, Instances rows) throws Exception {
    Instances hidden = new Instances(rows);
    hidden.forEach(row -> row.setClassMissing());
    boolean batch =
        model instanceof BatchPredictor && ((BatchPredictor) model).implementsMoreEfficientBatchPrediction();
    double[][] all = batch ? ((BatchPredictor) model).distributionsForInstances(hidden) : null;
    int classes = rows.numClasses();
    double[] table = new double[rows.size() * (classes + 2)];
    for (int i = 0, at = 0; i < rows.size(); i++, at += classes + 2) {
      table[at] = rows.get(i).classValue();
      table[at + 1] = rows.get(i).weight();
      System.arraycopy(batch ? all[i] : model.distributionForInstance(hidden.get(i)), 0, table, at + 2, classes);
    }
    return table;
  }
}
