"""Optimises a kernel once, with all that it calls. Numba would optimise at every level of calls."""

from types import FunctionType
from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NopythonRewrites

from mbrl_core.jit import INNER_LOOPS
from mbrl_core.jit.compiler.faults import noting_faults


class _Unoptimised(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class _CalleeLibrary(_Unoptimised):
    """One function, which is neither linked nor assembled until a kernel takes it in."""

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, name: str, environment: object) -> None:
        """It is set when a kernel is compiled."""


class _KernelLibrary(_Unoptimised):
    def finalize(self) -> None:
        libraries = self._linking_libraries
        for library in libraries:  # It grows, until it has all that are called, callers first.
            libraries += [inner for inner in library._linking_libraries if inner not in libraries]
        super().finalize()

    def _optimize_final_module(self) -> None:
        options = binding.create_pipeline_tuning_options(speed_level=1)  # More gains nothing.
        builder = binding.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class CalleeCompiler(Compiler):
    library_class: type = _CalleeLibrary

    def compile_extra(self, function: FunctionType) -> Any:
        context = self.state.targetctx  # A copy that is this function's own.
        context.counts_from_end = not function.__module__.startswith(INNER_LOOPS)
        self.state.library = self.library_class(context.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        with noting_faults(function):
            return super().compile_extra(function)

    def define_pipelines(self) -> Any:
        """Without the fusing of whole-array expressions, which cannot allocate here anyway."""
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] is not NopythonRewrites]
        return [pipeline]


class KernelCompiler(CalleeCompiler):
    library_class = _KernelLibrary
