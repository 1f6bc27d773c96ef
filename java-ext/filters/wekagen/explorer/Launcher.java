package wekagen.explorer;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.util.logging.Level;
import java.util.logging.Logger;
import weka.gui.explorer.Explorer;

/** Starts Explorer, which on its own prints a stack trace and reports success where there is no screen. */
public final class Launcher {
  private static final int NO_DISPLAY = 3;

  /** Complains of missing native libraries. Java forgets the level of a logger that nothing refers to. */
  private static final Logger ALGEBRA = Logger.getLogger("com.github.fommil");

  private Launcher() {}

  public static void main(String[] arguments) {
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
    } catch (HeadlessException | AWTError | LinkageError error) {
      System.exit(NO_DISPLAY);
    }
    ALGEBRA.setLevel(Level.OFF);
    Explorer.main(arguments);
  }
}
