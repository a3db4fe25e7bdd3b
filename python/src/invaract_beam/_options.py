"""The --invaract_* options. The checker reads their values, and refuses a name it doesn't know."""

from __future__ import annotations

from argparse import ArgumentParser

from apache_beam.options.pipeline_options import PipelineOptions
from invaract import _settings

_PREFIX = "invaract_"

FLAGS = {
    "check_only": "Check the pipeline, and run none of it.",
    "dry_run": "Draft the pipeline's contract, and enforce none.",
    "draft_used_fields_only": "Draft only the input fields that are used.",
    "fail_on_missing_output": "Stop a pipeline that leaves out an output, even under warn.",
    "reject_undeclared_inputs": "Reject a read that the contract does not declare.",
    "reject_undeclared_fields": "Reject a column that the contract does not declare.",
    "reject_opaque_inputs": "Reject an input with no known location.",
    "static_data_quality": "Not supported on Beam.",
    "runtime_data_quality": "Not supported on Beam.",
    "role_consistency": "Not supported on Beam.",
    "compute_fingerprint": "Not supported on Beam.",
}
TEXTS = {
    "delegate": "The runner that runs the pipeline after the check. DirectRunner by default.",
    "trusted_steps": "A comma list of steps that store nothing the contract covers; * is any text.",
    "contract": "The contract's file, or registry://id@version.",
    "contract_dir": "A directory of contracts, named by job id or job name.",
    "registry_url": "The registry of contracts.",
    "registry_token_env": "The environment variable that holds the registry's token.",
    "on_missing_contract": "fail, dryRun or off.",
    "on_violation": "fail or warn.",
    "location_map": "The file that resolves a contract's references to locations.",
    "var": "A comma list of key=value, for the variables in locations.",
    "scratch": "A comma list of locations that the pipeline may write freely.",
    "allow_commands": "A comma list of steps that can't be checked, and pass as unchecked.",
    "odcs_server": "The server of an ODCS contract that gives its locations.",
    "draft_path": "The file in which a dry run saves its draft.",
    "draft_dir": "The directory in which each dry run saves its draft.",
    "contract_metadata": "A comma list of key=value, for drafts.",
    "notify_config": "The properties file that says where events go.",
    "job_id": "The job's name in events.",
    "job_attributes": "A comma list of key=value, for events.",
    "org_policy": "The organization's policy file.",
    "org_policy_overlays": "A comma list of policy files that are laid over it.",
    "open_lineage_url": "Where OpenLineage events go.",
    "open_lineage_namespace": "The job's OpenLineage namespace.",
    "open_lineage_api_key_env": "The environment variable that holds the OpenLineage key.",
}


class InvaractOptions(PipelineOptions):
    """Invaract's settings, as options of a pipeline."""

    @classmethod
    def _add_argparse_args(cls, parser: ArgumentParser) -> None:
        for name, meaning in FLAGS.items():
            parser.add_argument(f"--{_PREFIX}{name}", nargs="?", const="true", help=meaning)
        for name, meaning in TEXTS.items():
            parser.add_argument(f"--{_PREFIX}{name}", help=meaning)


def settings_of(options: PipelineOptions) -> dict[str, str]:
    """The checker's settings by their keys. Misspelt ones are kept, which Beam would drop."""
    # get_all_options would log the job's own flags, passwords too, and fail on a repeated one.
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    InvaractOptions._add_argparse_args(parser)
    _, others = parser.parse_known_args(options._flags)
    given = {flag[2:].partition("=")[0]: "" for flag in others if flag.startswith("--invaract")}
    given.update(options.view_as(InvaractOptions)._all_options)
    return {
        _settings.key(name.removeprefix(_PREFIX)): _settings.text(value)
        for name, value in given.items()
        if name.startswith("invaract") and name != f"{_PREFIX}delegate" and value is not None
    }
