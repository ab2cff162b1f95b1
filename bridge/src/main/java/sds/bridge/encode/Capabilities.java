package sds.bridge.encode;

import java.util.Collection;
import java.util.Set;
import megamek.common.Entity;
import sds.bridge.feature.Feature;

/** Which units the service plays, as it has said. The others are left to Princess. */
public final class Capabilities {
  private static final Set<String> AFLOAT =
      Set.of("naval", "hydrofoil", "submarine", "rail", "maglev");

  public final Referrals referrals = new Referrals();

  private Set<String> plays = Set.of();
  private boolean known;

  /** Takes the service's word for what it plays besides Meks, ground vehicles and pilots. */
  public void adopt(Collection<String> kinds) {
    plays = Set.copyOf(kinds);
    known = true;
  }

  /** Whether the service has answered yet. */
  public boolean isKnown() {
    return known;
  }

  /** Whether the service is to be offered more than plain shots, kicks, punches and clubs. */
  public boolean isWide() {
    return !plays.isEmpty();
  }

  /** Whether the service decides this unit's turns, leaving its moves aside. */
  public boolean plays(Entity unit) {
    if (Referrals.ofEveryTurn(unit).isPresent()) {
      return false;
    } else if (Kinds.isPlayed(unit)) {
      return true;
    }
    String kind =
        Kinds.mode(unit).equals("wige") && Kinds.of(unit).equals("vehicle")
            ? "vtol"
            : Kinds.of(unit);
    if (unit.isOffBoard()) {
      return plays.contains("off_board") && !kind.equals("aero");
    }
    if (kind.equals("infantry") && Kinds.mode(unit).equals("submarine")) {
      return plays.contains("submarine_infantry");
    }
    return plays.contains(Kinds.isConverted(unit) ? "converted" : kind)
        && !Kinds.isAirborne(unit)
        && !AFLOAT.contains(Kinds.mode(unit));
  }

  /** Whether the service decides this unit's moves. */
  public boolean moves(Entity unit) {
    boolean unloads = plays.contains("carrier") && !Feature.CARRYING.isLost();
    return plays(unit)
        && referrals.ofMove(unit).isEmpty()
        && (unloads || Feature.OTHER_UNITS.or(true, () -> unit.getLoadedUnits().isEmpty()));
  }
}
