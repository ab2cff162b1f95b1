package megamek.common;

import megamek.common.enums.GamePhase;

/** Takes the place of an interface of every unit, to give it later members. Its tag sets them. */
public interface PhaseUpdated {
  /** A game master's say on a unit's withdrawal. */
  enum Order {
    BOT_RULES,
    WITHDRAW,
    FIGHT_TO_THE_DEATH
  }

  void newPhase(GamePhase phase);

  default int getBoardId() {
    return tag().equals("elsewhere") ? 1 : 0;
  }

  default boolean isAbandoned() {
    return tag().equals("abandoned");
  }

  default int getInfantryCombatTargetId() {
    return tag().equals("committed") ? 7 : Entity.NONE;
  }

  default Order getForcedWithdrawalOrder() {
    return tag().matches("[A-Z_]+") ? Order.valueOf(tag()) : Order.BOT_RULES;
  }

  private String tag() {
    return ((Entity) this).getExternalIdAsString();
  }
}
