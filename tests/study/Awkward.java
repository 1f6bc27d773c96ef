import java.util.ArrayList;
import java.util.List;
import weka.classifiers.rules.ZeroR;
import weka.core.Instances;

/** Classifiers that misbehave. */
public class Awkward {
  public static class Hangs extends ZeroR {
    @Override
    public void buildClassifier(Instances data) {
      while (true) {}
    }
  }

  public static class Hoards extends ZeroR {
    @Override
    public void buildClassifier(Instances data) {
      List<long[]> hoard = new ArrayList<>();
      while (true) {
        hoard.add(new long[1 << 20]);
      }
    }
  }

  public static class Dies extends ZeroR {
    @Override
    public void buildClassifier(Instances data) {
      System.out.println("noise");
      Runtime.getRuntime().halt(7);
    }
  }
}
