package com.invaract.beam;

import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Invaract's settings as pipeline options, such as {@code --invaractContract}. Each is null until
 * it is set.
 */
@Description("Checks the pipeline against a data contract. Use it with --runner=Invaract.")
public interface InvaractOptions extends PipelineOptions {
  @Description("The contract's file, or registry://id@version.")
  @Nullable String getInvaractContract();

  void setInvaractContract(@Nullable String value);

  @Description("A directory that holds each job's contract under its id or name.")
  @Nullable String getInvaractContractDir();

  void setInvaractContractDir(@Nullable String value);

  @Description("The registry that registry:// contracts come from.")
  @Nullable String getInvaractRegistryUrl();

  void setInvaractRegistryUrl(@Nullable String value);

  @Description("The environment variable that holds the registry's token.")
  @Nullable String getInvaractRegistryTokenEnv();

  void setInvaractRegistryTokenEnv(@Nullable String value);

  @Description("For a job without a contract: fail, dryRun or off.")
  @Nullable String getInvaractOnMissingContract();

  void setInvaractOnMissingContract(@Nullable String value);

  @Description("The server to use, when the contract is an ODCS file with several.")
  @Nullable String getInvaractOdcsServer();

  void setInvaractOdcsServer(@Nullable String value);

  @Description("The contract's variables, as a comma list of name=value.")
  @Nullable String getInvaractVar();

  void setInvaractVar(@Nullable String value);

  @Description("The properties file that ref:// locations are looked up in.")
  @Nullable String getInvaractLocationMap();

  void setInvaractLocationMap(@Nullable String value);

  @Description("A comma list of locations that the pipeline may write freely.")
  @Nullable String getInvaractScratch();

  void setInvaractScratch(@Nullable String value);

  @Description("The runner that runs the pipeline once it has passed. DirectRunner by default.")
  @Nullable String getInvaractDelegate();

  void setInvaractDelegate(@Nullable String value);

  @Description("A comma list of steps that may end the pipeline unchecked. * matches any text.")
  @Nullable String getInvaractTrustedSteps();

  void setInvaractTrustedSteps(@Nullable String value);

  @Description("A comma list of steps that can't be checked, and run reported as unchecked.")
  @Nullable String getInvaractAllowCommands();

  void setInvaractAllowCommands(@Nullable String value);

  @Description("fail, or warn to run a pipeline that breaks its contract.")
  @Nullable String getInvaractOnViolation();

  void setInvaractOnViolation(@Nullable String value);

  @Description("Stops a pipeline that leaves out an output, even under warn.")
  @Nullable Boolean getInvaractFailOnMissingOutput();

  void setInvaractFailOnMissingOutput(@Nullable Boolean value);

  @Description("Checks the pipeline, and runs none of it.")
  @Nullable Boolean getInvaractCheckOnly();

  void setInvaractCheckOnly(@Nullable Boolean value);

  @Description("Rejects a read of a dataset that is not a declared input.")
  @Nullable Boolean getInvaractRejectUndeclaredInputs();

  void setInvaractRejectUndeclaredInputs(@Nullable Boolean value);

  @Description("Rejects a column that the contract doesn't list.")
  @Nullable Boolean getInvaractRejectUndeclaredFields();

  void setInvaractRejectUndeclaredFields(@Nullable Boolean value);

  @Description("Rejects a write of rows from an unknown location.")
  @Nullable Boolean getInvaractRejectOpaqueInputs();

  void setInvaractRejectOpaqueInputs(@Nullable Boolean value);

  @Description("Enforces nothing, and infers a contract from the pipeline.")
  @Nullable Boolean getInvaractDryRun();

  void setInvaractDryRun(@Nullable Boolean value);

  @Description("Where a dry run saves its contract.")
  @Nullable String getInvaractDraftPath();

  void setInvaractDraftPath(@Nullable String value);

  @Description("The directory in which each dry run saves its contract.")
  @Nullable String getInvaractDraftDir();

  void setInvaractDraftDir(@Nullable String value);

  @Description("A drafted contract's extensions, as a comma list of key=value.")
  @Nullable String getInvaractContractMetadata();

  void setInvaractContractMetadata(@Nullable String value);

  @Description("The organization's policy file.")
  @Nullable String getInvaractOrgPolicy();

  void setInvaractOrgPolicy(@Nullable String value);

  @Description("A comma list of policy files that add to it.")
  @Nullable String getInvaractOrgPolicyOverlays();

  void setInvaractOrgPolicyOverlays(@Nullable String value);

  @Description("The properties file that says where events go.")
  @Nullable String getInvaractNotifyConfig();

  void setInvaractNotifyConfig(@Nullable String value);

  @Description("The job's id in events, and its name in the contract directory.")
  @Nullable String getInvaractJobId();

  void setInvaractJobId(@Nullable String value);

  @Description("The job's attributes in events, as a comma list of key=value.")
  @Nullable String getInvaractJobAttributes();

  void setInvaractJobAttributes(@Nullable String value);

  @Description("Where OpenLineage events go: an http, https or file URL.")
  @Nullable String getInvaractOpenLineageUrl();

  void setInvaractOpenLineageUrl(@Nullable String value);

  @Description("The job's namespace in OpenLineage.")
  @Nullable String getInvaractOpenLineageNamespace();

  void setInvaractOpenLineageNamespace(@Nullable String value);

  @Description("The environment variable that holds the OpenLineage API key.")
  @Nullable String getInvaractOpenLineageApiKeyEnv();

  void setInvaractOpenLineageApiKeyEnv(@Nullable String value);

  @Description("Not supported on Beam: it stops the pipeline.")
  @Nullable Boolean getInvaractStaticDataQuality();

  void setInvaractStaticDataQuality(@Nullable Boolean value);

  @Description("Not supported on Beam: it stops the pipeline.")
  @Nullable Boolean getInvaractRuntimeDataQuality();

  void setInvaractRuntimeDataQuality(@Nullable Boolean value);

  @Description("Not supported on Beam: it stops the pipeline.")
  @Nullable Boolean getInvaractRoleConsistency();

  void setInvaractRoleConsistency(@Nullable Boolean value);

  @Description("Not supported on Beam: it stops the pipeline.")
  @Nullable Boolean getInvaractComputeFingerprint();

  void setInvaractComputeFingerprint(@Nullable Boolean value);
}
