"""All that is public is promised for good. `surface.txt` lists it, and `UPDATE_GOLDEN=1` adds to that list."""

import inspect
import os
import pkgutil
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gridrules
import gridrules.gymnasium
import gridrules.pettingzoo

LIST = Path(__file__).with_name("surface.txt")


def lines_of_call(name: str, call: Any) -> Iterator[str]:
    """A parameter that goes by name has a line to itself, so that a new one breaks nothing."""
    params = [each.replace(annotation=each.empty) for each in inspect.signature(call).parameters.values()]
    by_name = [each for each in params if each.kind == each.KEYWORD_ONLY and each.default is not each.empty]
    yield f"{name}({', '.join(str(each) for each in params if each not in by_name)})"
    yield from (f"{name}({each})" for each in by_name)


def lines_of(name: str, thing: Any) -> Iterator[str]:
    if typing.is_typeddict(thing):
        yield from (f"{name}[{key}]" for key in thing.__annotations__)
    elif inspect.isclass(thing):
        yield from lines_of_call(name, thing)
        for base in (base for base in thing.__mro__ if base.__module__.startswith("gridrules")):
            for member in {*vars(base), *inspect.get_annotations(base)}:
                if not member.startswith("_"):
                    yield from lines_of(f"{name}.{member}", getattr(thing, member, None))
    elif inspect.isroutine(thing):
        yield from lines_of_call(name, thing)
    else:
        yield name


def surface() -> set[str]:
    public = [each.name for each in pkgutil.iter_modules(gridrules.__path__) if not each.name.startswith("_")]
    modules = [gridrules, *(getattr(gridrules, name) for name in public)]
    named = [(f"{module.__name__}.{name}", getattr(module, name)) for module in modules for name in module.__all__]
    return {line.removeprefix("gridrules.") for name, thing in named for line in lines_of(name, thing)}


def test_nothing_promised_is_gone_and_nothing_new_slips_in() -> None:
    promised, found = set(LIST.read_text().splitlines()), surface()
    assert promised - found == set(), "this breaks programs that use gridrules"
    if os.environ.get("UPDATE_GOLDEN"):
        LIST.write_text("".join(f"{line}\n" for line in sorted(found)))
    else:
        assert found - promised == set(), "to promise this for good, run the tests with UPDATE_GOLDEN=1"
