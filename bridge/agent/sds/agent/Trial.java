package sds.agent;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;

/** What the agent does in place of its work when Java is only trying the program's command. */
final class Trial {
  /** With much less, MegaMek runs out of memory as it starts, and hangs with no window. */
  private static final long LEAST_MEGABYTES = 200;

  private Trial() {}

  /** Prints that the agent was reached, and why this Java cannot open a window if it cannot. */
  static void report() {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    if (megabytes < LEAST_MEGABYTES) {
      System.out.println("It may use only " + megabytes + " MB of memory, which is too little.");
      Runtime.getRuntime().halt(1);
    }
    Object fault = "";
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
    } catch (AWTError | LinkageError | UnsupportedOperationException failure) {
      fault = failure.getMessage() == null ? failure : failure.getMessage();
    }
    System.out.println("sds trial " + fault.toString().replaceAll("\\s+", " "));
  }
}
