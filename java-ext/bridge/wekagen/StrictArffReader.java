package wekagen;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.nio.charset.StandardCharsets;
import weka.core.Instance;
import weka.core.converters.ArffLoader;

/** Weka's ARFF reader, except that it refuses the surplus values that Weka silently drops. */
public final class StrictArffReader extends ArffLoader.ArffReader {
  /** Reads the header. */
  public StrictArffReader(byte[] utf8) throws IOException {
    super(new InputStreamReader(new ByteArrayInputStream(utf8), StandardCharsets.UTF_8), 1000, true);
  }

  /**
   * Adds rows to {@link #getData} until there are none left, or it is past a limit.
   *
   * @return the number of cells stored
   */
  public long readRows(int maxRows, long maxCells) throws IOException {
    long cells = 0;
    Instance row;
    while (m_Data.size() <= maxRows && cells <= maxCells && (row = readInstance(m_Data)) != null) {
      m_Data.add(row);
      cells += row.numValues();
    }
    return cells;
  }

  @Override
  protected double getInstanceWeight() throws IOException {
    double weight = super.getInstanceWeight();
    int token = m_Tokenizer.ttype;
    if (Double.isNaN(weight) && token != StreamTokenizer.TT_EOL && token != StreamTokenizer.TT_EOF) {
      errorMessage("more values than attributes (a decimal comma, or a label that needs quotes?)");
    }
    if (weight < 0 || Double.isInfinite(weight)) {
      errorMessage("a row's weight must be finite and not negative");
    }
    return weight;
  }
}
