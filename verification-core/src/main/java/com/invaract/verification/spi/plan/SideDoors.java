package com.invaract.verification.spi.plan;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.Read;
import java.util.List;

/**
 * The ways in which a read shows a field other than as the column of that name. Only sensitivity
 * tags pass through them: they are ignored by proofs, roles and fingerprints.
 *
 * @param fromStorage whether the rows are read from files, and not handed on by another step
 * @param partitionColumns the columns whose values stand in the paths of the files
 * @param described for a table of metadata, the dataset that it describes; else none
 * @param below directories under the read's own that its files come from
 */
public record SideDoors(
    boolean fromStorage,
    List<Door> doors,
    List<String> partitionColumns,
    List<Read> described,
    List<Read> below) {
  public static final SideDoors NONE =
      new SideDoors(false, List.of(), List.of(), List.of(), List.of());

  public SideDoors {
    doors = List.copyOf(doors);
    partitionColumns = List.copyOf(partitionColumns);
    described = List.copyOf(described);
    below = List.copyOf(below);
  }

  public SideDoors(List<Door> doors, List<String> partitionColumns, List<Read> described) {
    this(true, doors, partitionColumns, described, List.of());
  }

  /** Which of a dataset's fields a door shows. */
  public enum Shows {
    /** Every field, as the text of a malformed record does. */
    ALL_FIELDS,
    /** Those that the read has no other column for, as a line of text does. */
    UNREAD_FIELDS,
    /** The unread fields, unless the contract declares the door's column as a field. */
    UNREAD_FIELDS_IF_UNDECLARED,
    PARTITION_FIELDS,
    /** The one that {@link Door#field} names. */
    ONE_FIELD
  }

  /**
   * A column that shows fields.
   *
   * @param path the column's name, then those of members of it
   */
  public record Door(List<String> path, Shows shows, List<String> field) {
    public Door {
      path = List.copyOf(path);
      field = List.copyOf(field);
    }

    public static Door of(Shows shows, String... path) {
      return new Door(List.of(path), shows, List.of());
    }

    /** Whether the value at {@code other} holds this one, or is held by it. */
    public boolean overlaps(List<String> other) {
      for (int i = 0; i < Math.min(path.size(), other.size()); i++) {
        if (!CaseSensitivity.IGNORE_CASE.same(path.get(i), other.get(i))) {
          return false;
        }
      }
      return true;
    }
  }
}
