package sds.agent.inside;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import sds.agent.inside.ObjectivesRow.Words;

/** What the window's controls know of the bots, and ask of Python. Any thread may call it. */
final class Bots {
  private final Consumer<List<Object>> python;

  /** The objectives of bots that have been made, and of those that are about to be, by name. */
  private final Map<String, Words> given = new ConcurrentHashMap<>();

  private final Map<String, Words> waiting = new ConcurrentHashMap<>();

  private volatile List<String> seated = List.of();
  private volatile Map<String, Integer> levels = Map.of();
  private volatile boolean morale = true;

  Bots(Consumer<List<Object>> python) {
    this.python = python;
  }

  void update(List<String> names, Map<String, Integer> known, boolean moraleOn) {
    seated = names;
    levels = known;
    morale = moraleOn;
  }

  /** The bots that SDS attends to now. */
  List<String> seated() {
    return seated;
  }

  /** The level last chosen for a name. */
  int levelOf(String name) {
    return levels.getOrDefault(name, Levels.STRONGEST);
  }

  void chooseLevel(String name, int level) {
    python.accept(List.of("level", name, level));
  }

  boolean haveMorale() {
    return morale;
  }

  void chooseMorale(boolean on) {
    python.accept(List.of("morale", on));
  }

  Words objectivesOf(String name) {
    return (seated.contains(name) ? given : waiting).getOrDefault(name, Words.NONE);
  }

  void setObjectives(String name, Words words, boolean isNew) {
    if (isNew || !seated.contains(name)) {
      waiting.put(name, words);
    } else {
      given.put(name, words);
      python.accept(List.of("objectives", name, words.text, words.ours));
    }
  }

  /** Notes that a bot is being made, and returns its objectives, which no later bot inherits. */
  Words seat(String name) {
    Words words = waiting.getOrDefault(name, Words.NONE);
    waiting.remove(name);
    given.put(name, words);
    return words;
  }

  /** A sentence that says how some words are understood as objectives. */
  CompletableFuture<String> read(String words) {
    CompletableFuture<String> answer = new CompletableFuture<>();
    python.accept(List.of("read", words, answer));
    return answer;
  }
}
