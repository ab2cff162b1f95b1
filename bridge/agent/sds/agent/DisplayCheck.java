package sds.agent;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;

/** Prints why this Java cannot open a window, or nothing if it can. */
public final class DisplayCheck {
  private DisplayCheck() {}

  /** Runs the check. */
  public static void main(String[] args) {
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
    } catch (AWTError | LinkageError | UnsupportedOperationException failure) {
      System.out.println(failure.getMessage() == null ? failure : failure.getMessage());
    }
  }
}
