package sds.bridge.objectives;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import megamek.common.Coords;
import megamek.common.Player;
import sds.bridge.encode.Hexes;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.seam.Later;
import sds.wire.v1.Area;
import sds.wire.v1.Objective;

/** Reads the objective markers on the board, of which the server tells every player. */
public final class Markers {
  private final View view;
  private final List<Objective> found = new ArrayList<>();

  /** The markers that score every round make one contest between them. */
  private final Objective.Builder standard = Objective.newBuilder().setKind("hold");

  private Markers(View view) {
    this.view = view;
  }

  /** Both sides' objectives. There are none on a MegaMek that has no markers. */
  public static List<Objective> of(View view) {
    return Feature.MARKERS.or(
        Objectives.unreadableSource("marker", "the objective markers"),
        () -> new Markers(view).readAll());
  }

  private List<Objective> readAll() {
    Map<Coords, List<?>> ground = new TreeMap<>(Hexes.IN_ORDER);
    ((Map<?, ?>) Later.call(view.game(), "getGroundObjects").orElse(Map.of()))
        .forEach((hex, objects) -> ground.put((Coords) hex, (List<?>) objects));
    ground.forEach(
        (hex, objects) ->
            objects.stream()
                .filter(object -> object.getClass().getSimpleName().equals("ObjectiveMarker"))
                .filter(marker -> view.game().getBoard().contains(hex))
                .filter(marker -> !(boolean) Later.ask(marker, "isDestroyed"))
                .findFirst()
                .ifPresent(marker -> read(marker, hex)));
    if (standard.getAreasCount() > 0) {
      add(standard, "standard", true);
    }
    return found;
  }

  /** Whether a marker is false is a secret from the players, and is not read. */
  private void read(Object marker, Coords hex) {
    String place = Hexes.number(hex);
    Object scheme = Later.call(marker, "getScoringScheme").orElse(null);
    String preset = scheme == null ? "STANDARD" : Later.nameOf(Later.ask(scheme, "getPreset"));
    int points = Math.max(0, (int) Later.ask(marker, "getVictoryPointValue"));
    Area.Builder area =
        Area.newBuilder()
            .setHex(Hexes.encode(hex))
            .setRadius((int) Later.ask(marker, "getControlRadius"));
    Objective.Builder objective = Objective.newBuilder().addAreas(area).setWorth(points);
    switch (onlyNeedsHolding(marker) ? preset : "") {
      case "STANDARD":
        standard.addAreas(area.setPoints(points)).setWorth(standard.getWorth() + points);
        break;
      case "RAID":
        add(objective.setKind("take"), place, true);
        add(objective, place, false);
        break;
      case "HOLD":
        addCounted(objective, scheme, 1, place, true);
        addCounted(objective, scheme, 1, place, false);
        break;
      case "DEFEND":
      case "CAPTURE":
        int rate = Math.max(1, (int) Later.ask(scheme, "getRatePerTurn"));
        Object owner =
            Later.call(marker, "getBelongsToPlayerId").orElse(Later.ask(marker, "getOwnerId"));
        addCounted(
            objective, scheme, rate, place, view.isEnemy(view.game().getPlayer((int) owner)));
        break;
      default:
        add(Objectives.unreadable("the objective marker at " + place), place, true);
    }
  }

  /** SDS neither carries a marker nor scans one to confirm it. */
  private static boolean onlyNeedsHolding(Object marker) {
    boolean unconfirmed =
        (boolean) Later.ask(marker, "isPotential") && !(boolean) Later.ask(marker, "isConfirmed");
    return !unconfirmed && !(boolean) Later.ask(marker, "isMobile");
  }

  /** Adds a marker that a side wins by holding it until its counter reaches a threshold. */
  private void addCounted(
      Objective.Builder objective, Object scheme, int rate, String place, boolean ours) {
    int rounds = (int) Math.ceil((int) Later.ask(scheme, "getThreshold") / (double) rate);
    objective.setKind("hold").setCount(Math.max(1, rounds));
    if ((boolean) Later.ask(scheme, "isDecided")) {
      Player me = view.player();
      boolean securedByUs =
          me.getTeam() == Player.TEAM_NONE
              ? me.getId() == (int) Later.ask(scheme, "getSecuredPlayerId")
              : me.getTeam() == (int) Later.ask(scheme, "getSecuredTeam");
      objective.setOutcome(securedByUs == ours ? "met" : "failed");
    }
    add(objective, place, ours);
  }

  private void add(Objective.Builder objective, String name, boolean ours) {
    objective.setId("marker-" + name + (ours ? "-own" : "-enemy")).setSource("marker");
    found.add(objective.setAllegiance(Objectives.side(ours)).build());
  }
}
