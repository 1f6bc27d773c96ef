package wekagen.roughsets;

import java.util.Collections;
import java.util.Locale;
import weka.core.Attribute;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformation.Field;
import weka.core.TechnicalInformationHandler;
import weka.core.Utils;
import weka.core.WeightedAttributesHandler;
import weka.core.WeightedInstancesHandler;
import weka.filters.SimpleBatchFilter;
import weka.filters.SupervisedFilter;

/** The options and the batch handling that the three rough-set filters share. */
public abstract class RoughSetFilter extends SimpleBatchFilter
    implements SupervisedFilter,
        WeightedInstancesHandler,
        WeightedAttributesHandler,
        TechnicalInformationHandler {
  private static final long serialVersionUID = 1L;
  private static final String AUTO = "auto";

  private Similarity similarity = Similarity.dice;
  private String threshold = AUTO;
  private String minority = AUTO;
  private double thresholdUsed = Double.NaN;
  private String summary = "";

  protected abstract Boundary.Rule rule();

  /** What this filter does, in a sentence or two. */
  protected abstract String purpose();

  @Override
  public String globalInfo() {
    return purpose()
        + "\n\nTwo rows are alike when their similarity reaches the threshold. Only the first batch is"
        + " filtered, so evaluate it inside FilteredClassifier: filtering before cross-validation removes"
        + " the hard test rows. Turn on debug to have the threshold and the counts printed."
        + "\n\nFor more information, see\n\n"
        + getTechnicalInformation();
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    TechnicalInformation paper = new TechnicalInformation(TechnicalInformation.Type.ARTICLE);
    paper.setValue(Field.AUTHOR, "A. A. Goya-Jorge and D. Galpert and F. A. Enr\u00edquez-Rodr\u00edguez");
    paper.setValue(
        Field.TITLE,
        "Inclusi\u00f3n en Weka de filtros basados en conjuntos aproximados para bases desbalanceadas");
    paper.setValue(Field.JOURNAL, "GECONTEC");
    paper.setValue(Field.VOLUME, "3");
    paper.setValue(Field.NUMBER, "2");
    paper.setValue(Field.YEAR, "2015");
    return paper;
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = super.getCapabilities();
    capabilities.disableAll();
    capabilities.enableAllAttributes();
    capabilities.enable(Capability.MISSING_VALUES);
    capabilities.enable(Capability.NOMINAL_CLASS);
    capabilities.enable(Capability.UNARY_CLASS);
    capabilities.enable(Capability.MISSING_CLASS_VALUES);
    capabilities.setMinimumNumberInstances(0);
    return capabilities;
  }

  @OptionMetadata(
      displayName = "similarity",
      description = "How rows are compared: dice, cosine or jaccard (default: dice).",
      commandLineParamName = "similarity",
      commandLineParamSynopsis = "-similarity <dice|cosine|jaccard>",
      displayOrder = 1)
  public Similarity getSimilarity() {
    return similarity;
  }

  public void setSimilarity(Similarity value) {
    similarity = value;
  }

  @OptionMetadata(
      displayName = "threshold",
      description =
          "The similarity, 0 to 1, from which rows are alike. With auto (the default) it is the minority"
              + " rows' usual similarity to each other, raised so that no class loses too much.",
      commandLineParamName = "threshold",
      commandLineParamSynopsis = "-threshold <auto|number>",
      displayOrder = 2)
  public String getThreshold() {
    return threshold;
  }

  /** Takes any text, because Weka's editor calls this at every key stroke. It is checked before use. */
  public void setThreshold(String value) {
    threshold = value;
  }

  @OptionMetadata(
      displayName = "minority",
      description = "The minority's label, or auto (the default) for the class with the fewest rows.",
      commandLineParamName = "minority",
      commandLineParamSynopsis = "-minority <auto|label>",
      displayOrder = 3)
  public String getMinority() {
    return minority;
  }

  public void setMinority(String value) {
    minority = value;
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    String named = Utils.getOption("similarity", options); // Weka would pass over a misspelt one in silence
    super.setOptions(options);
    if (!named.isEmpty()) {
      try {
        similarity = Similarity.valueOf(named.toLowerCase(Locale.ROOT));
      } catch (IllegalArgumentException error) {
        throw new IllegalArgumentException("-similarity is dice, cosine or jaccard, not '" + named + "'.");
      }
    }
    Utils.checkForRemainingOptions(options);
    fixedThreshold();
  }

  /** The threshold applied to the first batch, in full; see {@link Boundary#threshold}. */
  public double thresholdUsed() {
    return thresholdUsed;
  }

  /** The threshold and the rows caught in each class of the first batch, as text. */
  public String summary() {
    return summary;
  }

  /** The rows that the filter would catch. Neither the data nor the filter is changed. */
  public Boundary boundary(Instances data) throws InterruptedException {
    return new Boundary(data, rule(), similarity, fixedThreshold(), namedMinority(data));
  }

  @Override
  protected boolean hasImmediateOutputFormat() {
    return true;
  }

  @Override
  protected Instances determineOutputFormat(Instances input) {
    fixedThreshold();
    namedMinority(input);
    return new Instances(input, 0);
  }

  @Override
  protected Instances process(Instances input) throws InterruptedException {
    if (isFirstBatchDone()) {
      return new Instances(input);
    }
    Boundary boundary = boundary(input);
    Instances output = new Instances(input, input.size());
    int next = 0;
    for (int i = 0; i < input.size(); i++) {
      boolean caught = next < boundary.caught.length && boundary.caught[next] == i;
      next += caught ? 1 : 0;
      if (!caught || boundary.relabels()) {
        output.add(input.get(i)); // adds a copy
      }
      if (caught && boundary.relabels()) {
        output.lastInstance().setClassValue(boundary.minority);
      }
    }
    report(input, boundary);
    return output;
  }

  /** On Weka's command line, say what was done. Standard output holds the data. */
  @Override
  public void postExecution() {
    if (!getDebug()) {
      System.err.print(summary);
    }
  }

  private void report(Instances input, Boundary boundary) {
    int[] before = new int[input.numClasses()];
    int[] caught = new int[before.length];
    for (Instance row : input) {
      if (!row.classIsMissing()) {
        before[(int) row.classValue()]++;
      }
    }
    for (int row : boundary.caught) {
      caught[(int) input.get(row).classValue()]++;
    }
    String name = getClass().getSimpleName();
    StringBuilder text = new StringBuilder(name + ": threshold " + boundary.threshold);
    if (boundary.caught.length == 0) {
      text.append("; nothing changed").append(boundary.obstacle.isEmpty() ? "" : ": " + boundary.obstacle);
    }
    for (int c = 0; c < before.length; c++) {
      String label = input.classAttribute().value(c);
      text.append("\n  " + label + (c == boundary.minority ? " (minority): " : ": ") + caught[c] + " of ");
      text.append(before[c] + (boundary.relabels() ? " rows relabelled" : " rows removed"));
      if (caught[c] > 0 && caught[c] == before[c]) {
        System.err.println(name + " emptied the class '" + label + "'. Raise -threshold or use auto.");
      }
    }
    thresholdUsed = boundary.threshold;
    summary = text + "\n";
    if (getDebug()) {
      System.err.print(summary);
    }
  }

  /** The user's threshold, or NaN for the automatic one. */
  private double fixedThreshold() {
    if (AUTO.equalsIgnoreCase(threshold.trim())) {
      return Double.NaN;
    }
    double value;
    try {
      value = Double.parseDouble(threshold);
    } catch (NumberFormatException error) {
      value = Double.NaN;
    }
    if (value >= 0 && value <= 1) {
      return value;
    }
    throw new IllegalArgumentException("-threshold must be auto or from 0 to 1, not '" + threshold + "'.");
  }

  /** The index of the user's minority label, or -1 for the automatic choice. */
  private int namedMinority(Instances data) {
    if (AUTO.equals(minority)) {
      return -1;
    }
    Attribute target = data.classAttribute();
    int index = target.indexOfValue(minority);
    if (index < 0) {
      throw new IllegalArgumentException(
          "-minority must be auto or one of " + Collections.list(target.enumerateValues()) + ", not '"
              + minority + "'.");
    }
    return index;
  }
}
