package sds.bridge.runtime;

import java.io.File;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import megamek.common.Configuration;
import megamek.common.MechSummary;
import megamek.common.MechSummaryCache;
import megamek.common.UnitType;

/**
 * Chooses among unit files that give one name. MegaMek takes whichever it happened to read last,
 * which depends on the file system and on how its archives were packed.
 */
public final class DesignFiles {
  private static final Pattern UNOFFICIAL = Pattern.compile("(?i)\\bunofficial\\b");
  private static final Pattern ARCHIVE_SUFFIX = Pattern.compile("(?i)\\.zip$");

  /** The player's own file, then an official one, then a Mek, then the first by its path. */
  private static final Comparator<MechSummary> PREFERRED =
      Comparator.comparing(DesignFiles::comesWithMegaMek)
          .thenComparing(design -> !isCanon(design))
          .thenComparing(design -> !isMek(design))
          .thenComparing(DesignFiles::path);

  private DesignFiles() {}

  /** One design for each name, in order of name. */
  public static Map<String, MechSummary> byName(MechSummaryCache catalogue) {
    Map<String, MechSummary> chosen = new TreeMap<>();
    Arrays.stream(catalogue.getAllMechs())
        .forEach(design -> chosen.merge(design.getName(), design, DesignFiles::preferred));
    return chosen;
  }

  /** Judged by where the file lies: MegaMek's own flag needs a list in its optional docs folder. */
  public static boolean isCanon(MechSummary design) {
    return comesWithMegaMek(design) && !UNOFFICIAL.matcher(path(design)).find();
  }

  public static boolean isMek(MechSummary design) {
    return UnitType.getTypeName(UnitType.MEK).equals(design.getUnitType());
  }

  /** Makes MegaMek's own look-up, which its force generator uses, agree with {@link #byName}. */
  @SuppressWarnings("unchecked")
  static void settleNames(MechSummaryCache catalogue) {
    Map<String, MechSummary> chosen = byName(catalogue);
    try {
      Field names = MechSummaryCache.class.getDeclaredField("nameMap");
      names.setAccessible(true);
      // A key may be a former name, so the design's own name is what is looked up.
      ((Map<String, MechSummary>) names.get(catalogue))
          .replaceAll((name, design) -> chosen.get(design.getName()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This MegaMek's list of units has no nameMap", e);
    }
  }

  private static MechSummary preferred(MechSummary one, MechSummary other) {
    return PREFERRED.compare(one, other) <= 0 ? one : other;
  }

  private static boolean comesWithMegaMek(MechSummary design) {
    String shipped = Configuration.unitsDir().getPath() + File.separator;
    return design.getSourceFile().getPath().startsWith(shipped);
  }

  /** The file's path, the same on every system and whether or not its archive is unpacked. */
  private static String path(MechSummary design) {
    String file = design.getSourceFile().getPath();
    String entry = design.getEntryName();
    String path = entry == null ? file : ARCHIVE_SUFFIX.matcher(file).replaceFirst("/") + entry;
    return path.replace('\\', '/');
  }
}
