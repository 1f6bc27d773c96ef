package wekagen;

import java.util.ArrayList;
import java.util.Arrays;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** The cells of a table that are not zero, as compressed rows. Python's SparseRows has the same fields. */
public final class SparseRows {
  public final int[] starts;
  public final int[] columns;
  public final double[] numbers;
  public final boolean[] spelledOut;

  public SparseRows(int[] starts, int[] columns, double[] numbers, boolean[] spelledOut) {
    this.starts = starts;
    this.columns = columns;
    this.numbers = numbers;
    this.spelledOut = spelledOut;
  }

  public SparseRows(Instances data) {
    int stored = data.stream().mapToInt(Instance::numValues).reduce(0, Math::addExact);
    int[] places = new int[stored];
    double[] values = new double[stored];
    starts = new int[data.size() + 1];
    spelledOut = new boolean[data.size()];
    int count = 0;
    for (int i = 0; i < data.size(); i++) {
      Instance row = data.get(i);
      for (int k = 0; k < row.numValues(); k++) {
        if (row.valueSparse(k) != 0) {
          places[count] = row.index(k);
          values[count++] = row.valueSparse(k);
        }
      }
      starts[i + 1] = count;
      spelledOut[i] = !(row instanceof SparseInstance);
    }
    columns = Arrays.copyOf(places, count);
    numbers = Arrays.copyOf(values, count);
  }

  public static boolean anyIn(Instances data) {
    return data.stream().anyMatch(row -> row instanceof SparseInstance);
  }

  public Instances build(String name, Attribute[] attributes, double[] weights) {
    Instances data = new Instances(name, new ArrayList<>(Arrays.asList(attributes)), weights.length);
    for (int i = 0; i < weights.length; i++) {
      double[] values = Arrays.copyOfRange(numbers, starts[i], starts[i + 1]);
      int[] places = Arrays.copyOfRange(columns, starts[i], starts[i + 1]);
      Instance row = new SparseInstance(weights[i], values, places, attributes.length);
      data.add(spelledOut[i] ? new DenseInstance(row) : row);
    }
    return data;
  }
}
