package wekagen.explorer;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import weka.gui.explorer.Explorer;

/** Starts Explorer, which on its own prints a stack trace and reports success where there is no screen. */
public final class Launcher {
  private static final int NO_DISPLAY = 3;

  private Launcher() {}

  public static void main(String[] arguments) {
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
    } catch (HeadlessException | AWTError | LinkageError error) {
      System.exit(NO_DISPLAY);
    }
    Explorer.main(arguments);
  }
}
