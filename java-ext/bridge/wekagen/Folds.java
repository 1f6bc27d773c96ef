package wekagen;

import java.util.ArrayList;
import java.util.Random;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/** Stratified folds, drawn by Weka's own code and in the order that its Evaluation draws them. */
public final class Folds {
  private final Instances rows;
  private final int count;
  private final Random random;

  /** A twin that holds only each row's number and class goes through the shuffles. */
  public Folds(int[] classes, int classCount, int count, long seed) {
    ArrayList<String> labels = new ArrayList<>();
    for (int code = 0; code < classCount; code++) {
      labels.add(Integer.toString(code));
    }
    ArrayList<Attribute> attributes = new ArrayList<>();
    attributes.add(new Attribute("row"));
    attributes.add(new Attribute("class", labels));
    rows = new Instances("rows", attributes, classes.length);
    rows.setClassIndex(1);
    for (int i = 0; i < classes.length; i++) {
      rows.add(new DenseInstance(1, new double[] {i, classes[i]}));
    }
    this.count = count;
    random = new Random(seed);
    rows.randomize(random);
    rows.stratify(count);
  }

  /** Each training set is shuffled, so ask for every fold, in order. */
  public double[] train(int fold) {
    return rows.trainCV(count, fold, random).attributeToDoubleArray(0);
  }

  public double[] test(int fold) {
    return rows.testCV(count, fold).attributeToDoubleArray(0);
  }
}
