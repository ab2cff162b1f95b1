package sds.bridge.corpus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import megamek.client.ratgenerator.FormationType;
import megamek.client.ratgenerator.MissionRole;
import megamek.client.ratgenerator.ModelRecord;
import megamek.client.ratgenerator.RATGenerator;
import megamek.client.ratgenerator.UnitTable;
import megamek.common.Compute;
import megamek.common.MMRandom;
import megamek.common.MechSummary;
import megamek.common.UnitType;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.runtime.DesignFiles;
import sds.bridge.runtime.UnitCatalogue;

/**
 * Reads MegaMek's designs, formations and force generator for Python.
 *
 * <p>Each answer is a whole table, as tab-separated lines, because a py4j call for each cell would
 * take minutes. A verdict is one character: Y for yes, a full stop for no, ! where MegaMek threw.
 */
@PartOf(Feature.CORPUS)
public final class CorpusReader {
  private static final long POLL_MILLIS = 50;
  private static final int LANCE_SIZE = 4;

  private final Map<String, MechSummary> designs = new TreeMap<>();
  private final List<FormationType> formations = new ArrayList<>();

  public CorpusReader() throws InterruptedException {
    Feature.CORPUS.require();
    DesignFiles.byName(UnitCatalogue.load())
        .forEach((name, design) -> designs.putIfAbsent(cell(name), design));
    formations.addAll(FormationType.getAllFormations());
    formations.sort(Comparator.comparing(FormationType::getName));
  }

  /** Name, chassis, model, subtype, tons, year, tech base, BV, canon, DesignFacts in base 64. */
  public String designs() {
    StringBuilder table = new StringBuilder();
    for (MechSummary design : designs.values()) {
      row(
          table,
          design.getName(),
          design.getChassis(),
          design.getModel(),
          design.getUnitSubType(),
          design.getTons(),
          design.getYear(),
          design.isClan() ? "Clan" : "IS",
          design.getBV(),
          DesignFiles.isCanon(design),
          Base64.getEncoder().encodeToString(Designs.facts(design).toByteArray()));
    }
    return table.toString();
  }

  /** Name, name with house, family, takes Meks, lightest, heaviest, ideal role, Meks' grouping. */
  public String formations() {
    StringBuilder table = new StringBuilder();
    for (FormationType formation : formations) {
      var grouping = formation.getGroupingCriteria();
      boolean groupsMeks = grouping != null && grouping.appliesTo(UnitType.MEK);
      row(
          table,
          formation.getName(),
          formation.getNameWithFaction(),
          formation.getCategory(),
          formation.isAllowedUnitType(UnitType.MEK),
          Designs.weightClass(formation.getMinWeightClass()),
          Designs.weightClass(formation.getMaxWeightClass()),
          formation.getIdealRole().name(),
          groupsMeks ? grouping.getDescription() : "");
    }
    return table.toString();
  }

  /**
   * Formation, description, paired with the next, minimums for forces of 1 to {@code largest}, and
   * a verdict on each Mek in the order of {@link #designs}. A formation's first row is what it asks
   * of every unit. Anti-Air's verdicts depend on which years the force generator has loaded.
   */
  public String criteria(int largest) {
    StringBuilder table = new StringBuilder();
    for (FormationType formation : mekFormations()) {
      String description = formation.getMainDescription();
      row(
          table,
          formation.getName(),
          description == null ? "" : description,
          false,
          spaced(IntStream.rangeClosed(1, largest)),
          verdicts(formation.getMainCriteria()));
      for (var others = formation.getOtherCriteria(); others.hasNext(); ) {
        var other = others.next();
        row(
            table,
            formation.getName(),
            other.getDescription(),
            other.isPairedWithNext(),
            spaced(IntStream.rangeClosed(1, largest).map(other::getMinimum)),
            verdicts(other::matches));
      }
    }
    return table.toString();
  }

  /** The Meks that the force generator's loaded years give the anti-aircraft mission role. */
  public String antiAircraft() throws InterruptedException {
    StringBuilder table = new StringBuilder();
    for (ModelRecord model : generator().getModelList()) {
      if (model.getRoles().contains(MissionRole.ANTI_AIRCRAFT)) {
        row(table, model.getKey());
      }
    }
    return table.toString();
  }

  /** Code and name of each of the force generator's factions. */
  public String factions() throws InterruptedException {
    StringBuilder table = new StringBuilder();
    generator()
        .getFactionList()
        .forEach(faction -> row(table, faction.getKey(), faction.getName()));
    return table.toString();
  }

  /** Makes MegaMek's dice repeatable, for the whole JVM. */
  public void seed(long seed) {
    Random random = new Random(seed);
    Compute.setRNG(
        new MMRandom() {
          @Override
          public int randomInt(int bound) {
            return random.nextInt(bound);
          }

          @Override
          public float randomFloat() {
            return random.nextFloat();
          }
        });
  }

  /** Draws lances of four ground Meks from a faction's table for a year; none if it has none. */
  public String draw(String faction, int year, int lances) throws InterruptedException {
    RATGenerator generator = generator();
    generator.loadYear(year);
    var record = generator.getFaction(faction);
    if (record == null) {
      return "";
    }
    UnitTable source =
        UnitTable.findTable(
            record, UnitType.MEK, year, null, null, ModelRecord.NETWORK_NONE, null, List.of(), 0);
    StringBuilder table = new StringBuilder();
    for (int lance = 0; lance < lances && source.hasUnits(); lance++) {
      List<String> names = new ArrayList<>();
      while (names.size() < LANCE_SIZE) {
        MechSummary design = source.generateUnit();
        if (design != null && DesignFiles.isMek(design) && !Designs.isLam(design)) {
          names.add(design.getName());
        }
      }
      row(table, names.toArray());
    }
    return table.toString();
  }

  /** For each line of names, MegaMek's verdict under each formation that takes Meks, by name. */
  public String qualifies(String forces) {
    List<FormationType> asked = mekFormations();
    StringBuilder table = new StringBuilder();
    for (List<MechSummary> force : forces(forces)) {
      for (FormationType formation : asked) {
        try {
          table.append(formation.qualifies(force) ? 'Y' : '.');
        } catch (ArithmeticException e) {
          table.append('!');
        }
      }
      table.append('\n');
    }
    return table.toString();
  }

  /**
   * The nanoseconds that MegaMek's qualifies() takes over these forces, leaving one formation out.
   */
  public long timeQualifies(String forces, String leftOut) {
    List<FormationType> asked = mekFormations();
    asked.removeIf(formation -> formation.getName().equals(leftOut));
    List<List<MechSummary>> parsed = forces(forces);
    long start = System.nanoTime();
    for (List<MechSummary> force : parsed) {
      for (FormationType formation : asked) {
        formation.qualifies(force);
      }
    }
    return System.nanoTime() - start;
  }

  private List<List<MechSummary>> forces(String lines) {
    return lines
        .lines()
        .map(line -> Arrays.stream(line.split("\t")).map(designs::get).collect(Collectors.toList()))
        .collect(Collectors.toList());
  }

  private List<FormationType> mekFormations() {
    return formations.stream()
        .filter(formation -> formation.isAllowedUnitType(UnitType.MEK))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private String verdicts(Predicate<MechSummary> criterion) {
    return designs.values().stream()
        .filter(DesignFiles::isMek)
        .map(design -> criterion.test(design) ? "Y" : ".")
        .collect(Collectors.joining());
  }

  private static RATGenerator generator() throws InterruptedException {
    PortableMath.install();
    RATGenerator generator = RATGenerator.getInstance();
    while (!generator.isInitialized()) {
      Thread.sleep(POLL_MILLIS);
    }
    return generator;
  }

  private static String spaced(IntStream numbers) {
    return numbers.mapToObj(Integer::toString).collect(Collectors.joining(" "));
  }

  private static void row(StringBuilder table, Object... cells) {
    table.append(Arrays.stream(cells).map(CorpusReader::cell).collect(Collectors.joining("\t")));
    table.append('\n');
  }

  private static String cell(Object value) {
    return String.valueOf(value).replaceAll("[\\t\\r\\n]", " ");
  }
}
