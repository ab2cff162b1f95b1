package sds.bridge.bot;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** The one thread that touches a bot's game. MegaMek's game state is not safe to share. */
final class BotThread extends Thread {
  private static final Logger LOG = LogManager.getLogger(BotThread.class);
  private static final long FIRST_SILENCE_MILLIS = 250;
  private static final long LONGEST_SILENCE_MILLIS = 4000;

  private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
  private final Runnable onSilence;
  private boolean finished;

  /** Runs {@code onSilence} whenever nothing comes, at lengthening intervals. */
  BotThread(String name, Runnable onSilence) {
    super("SDS " + name);
    this.onSilence = onSilence;
    setDaemon(true);
  }

  /** Queues a task; false if the thread has finished and will not run it. */
  boolean post(Runnable task) {
    synchronized (tasks) {
      return !finished && tasks.add(task);
    }
  }

  /** Runs a task after those already queued, or at once on this thread or after its end. */
  <T> CompletableFuture<T> submit(Callable<T> task) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable run =
        () -> {
          try {
            result.complete(task.call());
          } catch (Throwable failure) {
            result.completeExceptionally(failure);
          }
        };
    if (Thread.currentThread() == this || !post(run)) {
      run.run();
    }
    return result;
  }

  /** Takes no more tasks, and ends after those that are queued. Call it from a task. */
  void finish() {
    synchronized (tasks) {
      finished = true;
    }
  }

  @Override
  public void run() {
    long silence = FIRST_SILENCE_MILLIS;
    while (!finished || !tasks.isEmpty()) {
      try {
        Runnable task = tasks.poll(silence, TimeUnit.MILLISECONDS);
        silence =
            task != null ? FIRST_SILENCE_MILLIS : Math.min(2 * silence, LONGEST_SILENCE_MILLIS);
        (task != null ? task : onSilence).run();
      } catch (Throwable failure) {
        LOG.error("The bot carries on after a fault", failure);
      }
    }
  }
}
