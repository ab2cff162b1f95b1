package sds.bridge.bot;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import sds.wire.v1.Settings;

/** How an {@link SdsBot} reaches its service and what it keeps. Every setter returns this. */
public final class BotOptions {
  final String service;
  String token = "";
  boolean tls;
  Path authority;
  volatile Settings settings = Settings.getDefaultInstance();
  Duration deadline = Duration.ofSeconds(30);
  volatile Path recording;
  volatile boolean continuing;
  boolean staying;
  boolean audit;
  boolean fallbacks = true;

  /** Names the bot service as HOST:PORT. */
  public BotOptions(String service) {
    this.service = service;
  }

  /** Sends this bearer token with every call. */
  public BotOptions token(String token) {
    this.token = token;
    return this;
  }

  /** Uses TLS, trusting the certificates in a PEM file, or the system's if the name is empty. */
  public BotOptions tls(String authorityFile) {
    tls = true;
    authority = authorityFile.isEmpty() ? null : Paths.get(authorityFile);
    return this;
  }

  /** Read afresh for every request. */
  public BotOptions settings(Settings settings) {
    this.settings = settings;
    return this;
  }

  /** Limits a whole turn. The service has the first third, and Princess whatever is left. */
  public BotOptions deadlineSeconds(double seconds) {
    if (!(seconds > 0)) {
      throw new IllegalArgumentException("A deadline must be above zero seconds: " + seconds);
    }
    deadline = Duration.ofMillis(Math.round(seconds * 1000));
    return this;
  }

  /** Keeps the seat when a game is won or lost, for the lobby that follows. */
  public BotOptions staying(boolean staying) {
    this.staying = staying;
    return this;
  }

  /** Records the game in this file, replacing it. Each game needs a file of its own. */
  public BotOptions recording(String file) {
    recording = Paths.get(file);
    return this;
  }

  /** Adds to the recording that an earlier connection to the same game began. */
  public BotOptions continuing(boolean continuing) {
    this.continuing = continuing;
    return this;
  }

  /** Adds MegaMek's own account to every shot on offer. */
  public BotOptions audit(boolean audit) {
    this.audit = audit;
    return this;
  }

  /** When false, a turn that the service does not decide is passed instead of going to Princess. */
  public BotOptions fallbacks(boolean fallbacks) {
    this.fallbacks = fallbacks;
    return this;
  }
}
