/** Referees the arena's games. */
@PartOf(Feature.ARENA)
package sds.bridge.arena;

import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
