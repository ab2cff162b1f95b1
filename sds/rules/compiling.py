"""Compiles many small rules into one piece of machine code.

Numba optimises a kernel, and makes its machine code, together with all that it calls. For rules
that call each other a dozen deep, that would do the same work many times over. So a rule that
another calls is only translated, and machine code is made for those that Python itself calls.
This leans on Numba's private names, as `sds.battle.kernel_cache` does.
"""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numba
from numba.core import codegen, compiler, registry, types
from numba.core.typing import templates
from numba.extending import lower_builtin

from sds.battle.jit import kernel

_Function = TypeVar("_Function", bound=Callable[..., Any])
_numba: Any = numba
_templates: Any = templates
_compiler: Any = compiler


def rule(function: _Function) -> _Function:
    """Compile a function that makes no arrays. Other rules may call it, and so may Python."""
    return _rule(function, allocates=False)


def allocating_rule(function: _Function) -> _Function:
    """A rule that makes arrays, or is given new ones by a kernel."""
    return _rule(function, allocates=True)


def share(function: _Function) -> _Function:
    """Let rules call a plain function of `sds.battle`. To Python it stays as it is."""
    _make_callable(function, function, allocates=False)
    return function


def _rule(function: _Function, allocates: bool) -> _Function:
    entry = kernel(function)

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        return entry(*arguments, **named)

    _make_callable(call, function, allocates)
    return cast(_Function, call)


def _make_callable(name: object, function: Callable[..., Any], allocates: bool) -> None:
    """Have a call of `name` in a kernel go to `function`."""
    parameters = inspect.signature(function)

    class Call(templates.AbstractTemplate):
        key = name

        def generic(self, arguments: Any, named: Any) -> Any:
            bound = parameters.bind(*arguments, **named)
            bound.apply_defaults()
            found = _translated(function, tuple(map(_widened, bound.args)), allocates)
            if isinstance(found, Exception):
                raise found
            return found.signature.replace(pysig=parameters)

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        found = _translated(function, signature.args, allocates)
        context.add_linking_libs([found.library])
        return context.call_internal(builder, found.fndesc, found.signature, arguments)

    _templates.infer_global(name, _numba.types.Function(Call))
    cast(Any, lower_builtin)(name, _numba.types.VarArg(types.Any))(call)


def _widened(argument: Any) -> Any:
    """One type for all integers and one for all floats, so that a rule is translated once."""
    kind = argument if isinstance(argument, types.Type) else _numba.typeof(argument)
    kind = _numba.types.unliteral(kind)
    if isinstance(kind, types.Integer):
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else kind


@cache
def _translated(function: Callable[..., Any], arguments: tuple[Any, ...], allocates: bool) -> Any:
    """A fault is kept too, since Numba would otherwise try again at each level of calls."""
    target: Any = registry.cpu_target
    flags = _compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = allocates, "numpy"
    library = cast(Any, _Unfinished)(target.target_context.codegen(), function.__qualname__)
    contexts = target.typing_context, target.target_context
    try:
        return _compiler.compile_extra(*contexts, function, arguments, None, flags, {}, library)
    except numba.NumbaError as fault:
        return fault


class _Unfinished(codegen.JITCodeLibrary):
    """Code that is only ever linked into other code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
