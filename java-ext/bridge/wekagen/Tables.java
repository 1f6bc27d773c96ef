package wekagen;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.StringJoiner;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.AbstractFileLoader;

/** Moves whole tables between Weka and NumPy, as flat arrays in row order. */
public final class Tables {
  /** Enough decimal places to write any double exactly. */
  private static final int EVERY_DIGIT = 340;

  private Tables() {}

  public static Attribute nominal(String name, String[] labels) {
    return new Attribute(name, new ArrayList<>(Arrays.asList(labels)));
  }

  public static Attribute text(String name, String[] labels) {
    Attribute attribute = new Attribute(name, true);
    for (String label : labels) {
      attribute.addStringValue(label);
    }
    return attribute;
  }

  public static Instances build(String name, Attribute[] attributes, double[] values, double[] weights) {
    int width = attributes.length;
    Instances data = new Instances(name, new ArrayList<>(Arrays.asList(attributes)), weights.length);
    for (int i = 0; i < weights.length; i++) {
      data.add(new DenseInstance(weights[i], Arrays.copyOfRange(values, i * width, (i + 1) * width)));
    }
    return data;
  }

  /** Reads a file. Some loaders print their errors as well as throwing them, so printing is off. */
  public static synchronized Instances load(AbstractFileLoader loader, String path) throws IOException {
    PrintStream output = System.out;
    PrintStream errors = System.err;
    System.setOut(new PrintStream(new ByteArrayOutputStream()));
    System.setErr(System.out);
    try {
      loader.setSource(new File(path));
      return loader.getDataSet();
    } finally {
      System.setOut(output);
      System.setErr(errors);
    }
  }

  public static long storedCells(Instances data) {
    return data.stream().mapToLong(Instance::numValues).sum();
  }

  public static double[] values(Instances data) {
    int width = data.numAttributes();
    double[] values = new double[Math.multiplyExact(data.size(), width)];
    for (int i = 0; i < data.size(); i++) {
      System.arraycopy(data.get(i).toDoubleArray(), 0, values, i * width, width);
    }
    return values;
  }

  public static double[] weights(Instances data) {
    double[] weights = new double[data.size()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = data.get(i).weight();
    }
    return weights;
  }

  /** The text behind each code. A relational attribute's bags are given as ARFF rows. */
  public static String[] labels(Attribute attribute) {
    String[] labels = new String[attribute.numValues()];
    for (int code = 0; code < labels.length; code++) {
      labels[code] = attribute.isRelationValued() ? lines(attribute.relation(code)) : attribute.value(code);
    }
    return labels;
  }

  /** The rows of an ARFF file, in UTF-8. */
  public static byte[] rows(Instances data) {
    return lines(data).getBytes(StandardCharsets.UTF_8);
  }

  private static String lines(Instances data) {
    StringJoiner lines = new StringJoiner("\n");
    for (Instance row : data) {
      lines.add(row.toStringMaxDecimalDigits(EVERY_DIGIT));
    }
    return lines.toString();
  }
}
