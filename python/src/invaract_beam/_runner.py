"""The runner that checks a pipeline and then hands it on."""

from __future__ import annotations

from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import (
    GoogleCloudOptions,
    PipelineOptions,
    StandardOptions,
)
from apache_beam.options.pipeline_options_validator import PipelineOptionsValidator
from apache_beam.runners.direct.direct_metrics import DirectMetrics
from apache_beam.runners.runner import PipelineResult, PipelineRunner, PipelineState, create_runner
from invaract import CheckerError

from invaract_beam import _checker, _portable
from invaract_beam._options import InvaractOptions, settings_of


class InvaractRunner(PipelineRunner):
    """Checks a pipeline against its contract, then runs it on --invaract_delegate.

    run() raises invaract.ContractViolationError if the pipeline breaks its contract, and
    invaract.CheckerError if it could not be checked. Either way, none of it has run.
    """

    def __init__(self) -> None:
        super().__init__()
        self._last: tuple[PipelineOptions, PipelineRunner] | None = None

    def apply(self, transform: beam.PTransform, input: Any, options: PipelineOptions) -> Any:
        # A runner may set options that the pipeline is then built by.
        return self._delegate(options).apply(transform, input, options)

    def is_fnapi_compatible(self) -> bool:
        # Else Beam would hand over a copy of the pipeline, whose IOs have lost their settings.
        return True

    def run_pipeline(self, pipeline: beam.Pipeline, options: PipelineOptions) -> PipelineResult:
        delegate = _create_delegate(_delegate_name(options))
        cloud = options.view_as(GoogleCloudOptions)
        request = {
            "beamVersion": beam.__version__,
            "jobName": cloud.job_name,
            "project": cloud.project,
            "runner": _delegate_name(options),
            "options": settings_of(options),
            **_portable.describe(pipeline),
        }
        if not _checker.lets_run(request):
            return _SkippedResult(PipelineState.DONE)
        # Beam has validated the options only for this runner.
        errors = PipelineOptionsValidator(options, delegate).validate()
        if errors:
            raise ValueError("The pipeline's options are not valid:\n" + "\n".join(errors))
        standard = options.view_as(StandardOptions)
        named, standard.runner = standard.runner, _delegate_name(options)
        try:
            return delegate.run_pipeline(pipeline, options)
        finally:
            # Else the next pipeline with these options would go unchecked.
            standard.runner = named

    def _delegate(self, options: PipelineOptions) -> PipelineRunner:
        # Beam parses the options anew for each view, which is too slow for every transform.
        if self._last is None or self._last[0] is not options:
            self._last = (options, _create_delegate(_delegate_name(options)))
        return self._last[1]


def _create_delegate(name: str) -> PipelineRunner:
    fault = "Invaract can't start: --invaract_delegate must name the runner that runs the pipeline"
    try:
        runner = create_runner(name)
    except (ValueError, ImportError, AttributeError) as error:
        raise CheckerError(f"{fault}. {error}") from error
    if isinstance(runner, InvaractRunner):
        raise CheckerError(f"{fault}, such as DirectRunner.")
    return runner


def _delegate_name(options: PipelineOptions) -> str:
    return options.view_as(InvaractOptions).invaract_delegate or "DirectRunner"


class _SkippedResult(PipelineResult):
    def wait_until_finish(self, duration: int | None = None) -> Any:
        return self.state

    def cancel(self) -> Any:
        return self.state

    def metrics(self) -> Any:
        return DirectMetrics()
