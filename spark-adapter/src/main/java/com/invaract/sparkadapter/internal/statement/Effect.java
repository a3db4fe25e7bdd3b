package com.invaract.sparkadapter.internal.statement;

import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Cleanup;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** What one command does to stored data. */
public sealed interface Effect
    permits Change,
        Effect.Harmless,
        Effect.Refused,
        Effect.Deletion,
        Effect.Definition,
        Effect.Adoption,
        Effect.ViewQuery,
        Effect.Several {
  Effect NONE = new Harmless();

  /** A command's effect on its own target, and those on other datasets. */
  static Effect all(Effect own, List<? extends Effect> others) {
    return others.isEmpty()
        ? own
        : new Several(Stream.concat(Stream.of(own), others.stream()).toList());
  }

  /** Leaves every dataset's rows and columns as they are. */
  record Harmless() implements Effect {}

  /** Deletes files, which matters where they are those of a declared dataset. */
  record Deletion(String command, Cleanup cleanup) implements Effect {}

  /**
   * Defines or drops a name, which a job may do freely unless the contract declares it.
   *
   * @param viewAction whether it defines or drops a view; null for anything else
   * @param onOutput what it does to a declared output
   * @param changesInput whether it would change a declared input
   */
  record Definition(
      String command,
      DatasetRef target,
      @Nullable ViewAction viewAction,
      Supplier<Effect> onOutput,
      BooleanSupplier changesInput)
      implements Effect {
    public static Definition of(LogicalPlan command, DatasetRef target, Supplier<Effect> onOutput) {
      return new Definition(command.nodeName(), target, null, onOutput, () -> true);
    }
  }

  /** A view's rename is a {@code DROP} of one name, and then a {@code DEFINE} of the other. */
  enum ViewAction {
    DEFINE,
    DROP
  }

  /**
   * Creates a table at a given location, where there may be files.
   *
   * @param findsFiles whether the table is really new, and there are files
   * @param onOutput what it does to a declared output that those files are not known to be
   */
  record Adoption(
      String command, DatasetRef target, BooleanSupplier findsFiles, Supplier<Effect> onOutput)
      implements Effect {}

  /**
   * Makes a query the rows of a view. It runs when the view is read, where nothing can guard it.
   */
  record ViewQuery(Change overwrite) implements Effect {}

  /** The effects of a command that has more than one. A {@link Statement} lists them singly. */
  record Several(List<Effect> effects) implements Effect {}

  /**
   * May change data in a way that can't be checked.
   *
   * @param reason completes a sentence that starts with the command's name
   * @param target what it changes, where that is known
   */
  record Refused(String command, String reason, String remediation, @Nullable DatasetRef target)
      implements Effect {
    public static Refused of(LogicalPlan command, String reason, String remediation) {
      return new Refused(command.nodeName(), reason, remediation, null);
    }

    public Refused on(DatasetRef target) {
      return new Refused(command, reason, remediation, target);
    }
  }
}
