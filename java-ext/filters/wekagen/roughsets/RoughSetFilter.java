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
  private static final String NONE = "none";

  private Similarity similarity = Similarity.dice;
  private Scaling scaling = Scaling.rank;
  private String threshold = AUTO;
  private transient String warning;
  private String share = NONE;
  private String minority = AUTO;
  private double thresholdUsed = Double.NaN;
  private String summary = "";

  public abstract Boundary.Rule rule();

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
      displayName = "scaling",
      description =
          "How numbers are scaled: by their rank (the default), or by their range, where one outlier can"
              + " mute an attribute.",
      commandLineParamName = "scaling",
      commandLineParamSynopsis = "-scaling <rank|range>",
      displayOrder = 2)
  public Scaling getScaling() {
    return scaling;
  }

  public void setScaling(Scaling value) {
    scaling = value;
  }

  @OptionMetadata(
      displayName = "threshold",
      description =
          "The similarity, 0 to 1, from which rows are alike. With auto (the default) it is the minority"
              + " rows' usual similarity to each other, raised so that no class loses too much.",
      commandLineParamName = "threshold",
      commandLineParamSynopsis = "-threshold <auto|number>",
      displayOrder = 3)
  public String getThreshold() {
    return threshold;
  }

  /** Takes any text, because Weka's editor calls this at every key stroke. It is checked before use. */
  public void setThreshold(String value) {
    threshold = value;
  }

  @OptionMetadata(
      displayName = "share",
      description =
          "In place of a threshold: the largest share, 0 to 1, of the rows outside the minority to catch"
              + " (for PositiveRegion, of all rows). The default is none.",
      commandLineParamName = "share",
      commandLineParamSynopsis = "-share <none|number>",
      displayOrder = 4)
  public String getShare() {
    return share;
  }

  public void setShare(String value) {
    share = value;
  }

  @OptionMetadata(
      displayName = "minority",
      description = "The minority's label, or auto (the default) for the class with the fewest rows.",
      commandLineParamName = "minority",
      commandLineParamSynopsis = "-minority <auto|label>",
      displayOrder = 5)
  public String getMinority() {
    return minority;
  }

  public void setMinority(String value) {
    minority = value;
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    // Weka would pass over a misspelt constant in silence.
    Similarity namedSimilarity = constant("similarity", options, Similarity.dice, "dice, cosine or jaccard");
    Scaling namedScaling = constant("scaling", options, Scaling.rank, "rank or range");
    super.setOptions(options);
    similarity = namedSimilarity;
    scaling = namedScaling;
    Utils.checkForRemainingOptions(options);
    settings(-1);
  }

  private static <E extends Enum<E>> E constant(String option, String[] options, E usual, String allowed)
      throws Exception {
    String named = Utils.getOption(option, options).toLowerCase(Locale.ROOT);
    try {
      return named.isEmpty() ? usual : Enum.valueOf(usual.getDeclaringClass(), named);
    } catch (IllegalArgumentException error) {
      throw new IllegalArgumentException("-" + option + " is " + allowed + ", not '" + named + "'.");
    }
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
    return new Boundary(data, rule(), settings(namedMinority(data)));
  }

  @Override
  protected boolean hasImmediateOutputFormat() {
    return true;
  }

  @Override
  protected Instances determineOutputFormat(Instances input) {
    settings(namedMinority(input));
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
    Outcome outcome = new Outcome(getClass().getSimpleName(), input, boundary);
    thresholdUsed = boundary.threshold;
    summary = outcome.summary();
    if (getDebug()) {
      System.err.print(summary);
    }
    warning = outcome.warning();
    if (!warning.isEmpty()) {
      System.err.println(warning);
    }
  }

  /** What harm the threshold or share did to the last training set, or nothing. */
  public String lastWarning() {
    return warning == null ? "" : warning;
  }

  private Settings settings(int minorityIndex) {
    double fixedThreshold = fraction("threshold", threshold, AUTO);
    double fixedShare = fraction("share", share, NONE);
    if (!Double.isNaN(fixedThreshold) && !Double.isNaN(fixedShare)) {
      throw new IllegalArgumentException("Give -threshold or -share, not both.");
    }
    return new Settings(similarity, scaling, fixedThreshold, fixedShare, minorityIndex);
  }

  /** The number in an option's text, or NaN if that is the word {@code unset}. */
  private static double fraction(String option, String text, String unset) {
    if (unset.equalsIgnoreCase(text.trim())) {
      return Double.NaN;
    }
    double value;
    try {
      value = Double.parseDouble(text);
    } catch (NumberFormatException error) {
      value = Double.NaN;
    }
    if (value >= 0 && value <= 1) {
      return value;
    }
    throw new IllegalArgumentException(
        "-" + option + " must be " + unset + " or from 0 to 1, not '" + text + "'.");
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
