package wekagen;

import java.util.Arrays;
import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.BatchPredictor;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.WeightedInstancesHandler;
import weka.filters.Filter;

/**
 * One fold's training and test rows. Test rows lose their class at once.
 *
 * <p>Filtering is as in Weka's FilteredClassifier, except that no seed is replaced.
 */
public final class Training {
  public Instances train;
  public Instances test;

  /** The test rows that the filter let through. The others are left unclassified. */
  public int[] kept;

  /** The filter that learnt from the training rows, if any. */
  public Filter taught;

  private Random random;

  public Training(Instances train, Instances test) {
    this.train = train;
    this.test = test;
    test.forEach(Instance::setClassMissing);
    kept = new int[test.size()];
    Arrays.setAll(kept, row -> row);
  }

  /** The rows of `all` at these positions. Their values are shared until something changes them. */
  public Training(Instances all, int[] train, int[] test) {
    this(take(all, train), take(all, test));
  }

  private static Instances take(Instances all, int[] positions) {
    Instances taken = new Instances(all, positions.length);
    for (int position : positions) {
      taken.add(all.get(position));
    }
    return taken;
  }

  /** Teaches a copy of the filter on the training rows, and passes each test row through it alone. */
  public void filter(Filter template) throws Exception {
    Filter filter = Filter.makeCopy(template);
    taught = filter;
    random = train.getRandomNumberGenerator(1);
    sampleByWeightsFor(filter);
    filter.setInputFormat(train);
    Instances filtered = Filter.useFilter(train, filter);
    if (filtered.classIndex() < 0 || !filtered.classAttribute().equals(train.classAttribute())) {
      throw new IllegalArgumentException("The filter changes the class attribute.");
    }
    train = filtered;
    Instances passed = new Instances(train, test.size());
    for (int row = 0; row < test.size(); row++) {
      filter.input(test.get(row));
      filter.batchFinished();
      if (filter.numPendingOutput() > 1) {
        throw new IllegalArgumentException("The filter makes several rows of one test row.");
      }
      if (filter.numPendingOutput() == 1) {
        kept[passed.size()] = row;
        passed.add(filter.output());
      }
    }
    kept = Arrays.copyOf(kept, passed.size());
    test = passed;
  }

  /** Where rows have weights that the filter or classifier cannot take, it gets a weighted sample. */
  private void sampleByWeightsFor(Object scheme) {
    if (!train.allInstanceWeightsIdentical() && !(scheme instanceof WeightedInstancesHandler)) {
      train = train.resampleWithWeights(random);
    }
  }

  /** Trains a copy of the classifier, and gives the probability of each class for each kept test row. */
  public double[] classify(Classifier template) throws Exception {
    Classifier model = AbstractClassifier.makeCopy(template);
    if (random != null) { // behind a filter
      sampleByWeightsFor(model);
    }
    model.buildClassifier(train);
    boolean batch =
        model instanceof BatchPredictor && ((BatchPredictor) model).implementsMoreEfficientBatchPrediction();
    double[][] all = batch ? ((BatchPredictor) model).distributionsForInstances(test) : null;
    int classes = test.numClasses();
    double[] table = new double[test.size() * classes];
    for (int i = 0; i < test.size(); i++) {
      System.arraycopy(batch ? all[i] : model.distributionForInstance(test.get(i)), 0, table, i * classes, classes);
    }
    return table;
  }
}
