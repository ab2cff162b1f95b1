/** Hosts a MegaMek server. */
@PartOf(Feature.HOSTING)
package sds.bridge.server;

import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
