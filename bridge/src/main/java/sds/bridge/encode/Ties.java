package sds.bridge.encode;

import megamek.common.Entity;
import megamek.common.actions.SearchlightAttackAction;
import sds.bridge.feature.Feature;
import sds.wire.v1.Allegiance;
import sds.wire.v1.Unit;

/**
 * Encodes what joins a unit to others: carrying, swarming, lights and C3. No unseen unit is named.
 */
final class Ties {
  /** The classes of a place on the hull. They go by name, as their parent is not public. */
  private static final String OUTSIDE = "(BattleArmorHandles|ClampMount).*";

  private Ties() {}

  static void add(View view, Entity unit, Unit.Builder encoded) {
    Feature.CARRYING.run(() -> addCarrying(view, unit, encoded));
    Feature.INFANTRY.run(
        () -> {
          if (view.unit(unit.getSwarmTargetId()) != null) {
            encoded.setSwarming(unit.getSwarmTargetId());
          }
        });
    if (!encoded.getTraitsList().contains("lit")
        && Feature.SEARCHLIGHTS.or(false, () -> isInBeam(view, unit))) {
      encoded.addTraits("lit");
    }
    if (encoded.getTraitsList().contains("c3")) {
      Feature.EQUIPMENT.run(() -> encoded.setNetwork(network(view, unit)));
    }
  }

  /** A light that has been declared helps the shots that are declared after it. */
  private static boolean isInBeam(View view, Entity unit) {
    return view.game().getActionsVector().stream()
        .anyMatch(
            action ->
                action instanceof SearchlightAttackAction
                    && ((SearchlightAttackAction) action).getTargetId() == unit.getId());
  }

  private static void addCarrying(View view, Entity unit, Unit.Builder encoded) {
    if (view.unit(unit.getTransportId()) != null) {
      encoded.setCarriedBy(unit.getTransportId());
    }
    if (encoded.getAllegiance() != Allegiance.ALLEGIANCE_OWN || unit.getTransports().isEmpty()) {
      return;
    }
    for (Entity other : view.units()) {
      if (other.getOwnerId() == unit.getOwnerId()
          && Kinds.isTroops(other)
          && view.isOnBoard(other)
          && unit.canLoad(other, false)
          && !(Kinds.hovers(unit) && ridesOutside(unit, other))) {
        encoded.addCanLoad(other.getId());
      }
    }
  }

  /** Troops take the first place that fits them. Any that cling outside keep a flier grounded. */
  private static boolean ridesOutside(Entity carrier, Entity troops) {
    return carrier.getTransports().stream()
        .filter(place -> place.canLoad(troops))
        .limit(1)
        .anyMatch(place -> place.getClass().getSimpleName().matches(OUTSIDE));
  }

  /** One more than the lowest id in the network, or 0 for a unit that is linked to no other. */
  private static int network(View view, Entity unit) {
    return view.units().stream()
        .filter(other -> other != unit && unit.onSameC3NetworkAs(other, true))
        .findFirst()
        .map(other -> Math.min(other.getId(), unit.getId()) + 1)
        .orElse(0);
  }
}
