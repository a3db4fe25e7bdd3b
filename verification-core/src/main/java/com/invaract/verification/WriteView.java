package com.invaract.verification;

import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import java.util.List;
import java.util.Optional;

/** What a {@link CustomRuleVerifier} can see of one write. Later releases may add methods. */
public interface WriteView {

  /** The dataset that is written, as findings show it. */
  String location();

  /** The declared output that it is; empty when it matches none. */
  Optional<Dataset> output();

  /** One of {@code write}, {@code merge}, {@code update}, {@code delete} and {@code alter}. */
  String operation();

  /** Empty when the operation has none. */
  Optional<SaveMode> saveMode();

  /** The columns that the dataset is given. */
  List<DataType.Member> columns();

  /** The locations that are read. */
  List<String> inputs();

  /** Whether the plan has a step that hides what it reads, so that there may be more inputs. */
  boolean hasOpaqueStep();

  /**
   * The stored columns whose values reach this one.
   *
   * @throws IllegalArgumentException when it is none of {@link #columns()}
   */
  List<Source> sourcesOf(String column);

  /** A column, dotted when nested, of the dataset at a location. */
  record Source(String location, String column) {}
}
