package com.invaract.sparkadapter;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.Contract;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.internal.run.Applications;
import com.invaract.sparkadapter.internal.shim.SparkVersionCheck;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.notification.NotificationSink;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.runtime.BoxedUnit;

/**
 * Installs Invaract in code. The {@code spark.invaract.*} settings still apply, and an option is on
 * when either the code or a setting turns it on.
 */
public final class ContractEnforcementRule {
  private ContractEnforcementRule() {}

  /** Installs every rule, and the listener that reports completed writes to a configured sink. */
  public static void install(SparkSessionExtensions extensions, Contract contract) {
    install(extensions, contract, VerificationOptions.defaults(), null);
  }

  /**
   * Installs every rule, and the listener that reports completed writes.
   *
   * @param sink null to use the one that {@code spark.invaract.notifyConfig} names, if any
   */
  public static void install(
      SparkSessionExtensions extensions,
      Contract contract,
      VerificationOptions options,
      @Nullable NotificationSink sink) {
    SparkVersionCheck.require();
    RuleInstaller.install(
        extensions, new Applications(new RunSetup(contract, options, sink, null), false)::of);
  }

  /** As {@link #forContract(Contract, VerificationOptions, NotificationSink)}. */
  public static Function1<SparkSession, Function1<LogicalPlan, BoxedUnit>> forContract(
      Contract contract) {
    return forContract(contract, VerificationOptions.defaults());
  }

  /** As {@link #forContract(Contract, VerificationOptions, NotificationSink)}. */
  public static Function1<SparkSession, Function1<LogicalPlan, BoxedUnit>> forContract(
      Contract contract, VerificationOptions options) {
    return forContract(contract, options, null);
  }

  /**
   * The check rule alone, for {@code SparkSessionExtensions.injectCheckRule}. By itself it can't
   * rewrite a plan or see one before Spark does, so it refuses what needs that: {@code
   * runtimeDataQuality}, {@code checkOnly}, and rules on Iceberg's MERGE, UPDATE and DELETE. Spark
   * 4 runs a {@code CALL} before this rule sees it.
   *
   * @param sink receives the verdicts; a {@code SparkAdapterListener} adds the completed writes
   */
  public static Function1<SparkSession, Function1<LogicalPlan, BoxedUnit>> forContract(
      Contract contract, VerificationOptions options, @Nullable NotificationSink sink) {
    return checkRule(new RunSetup(contract, options, sink, null));
  }

  /**
   * A check rule that stops nothing and infers a contract from each write.
   *
   * @param callback gets each draft on the writing thread, before the write runs; what it throws is
   *     only logged
   */
  public static Function1<SparkSession, Function1<LogicalPlan, BoxedUnit>> dryRun(
      Consumer<Contract> callback) {
    requireNonNull(callback, "callback");
    return checkRule(new RunSetup(null, VerificationOptions.defaults(), null, callback));
  }

  private static Function1<SparkSession, Function1<LogicalPlan, BoxedUnit>> checkRule(
      RunSetup setup) {
    SparkVersionCheck.require();
    return RuleInstaller.checkRule(new Applications(setup, true)::of);
  }
}
