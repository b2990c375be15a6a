"""The layers of the Lean source. These tests read the files, and build nothing."""

import re

import pytest

from harness.project import CHECKOUT

# From the bottom up: the first name component of each layer's modules, after `Interesting`.
LAYERS = [
    {"Compat"},
    {"Extract"},
    {"Extractor"},
    {"Base"},
    {"Guard"},
    {"Eval"},
    {"Test"},
    {"Prove"},
    {"Explore"},
    {"Search"},
    {"Worker"},
    {"Searcher"},
    {"Native"},
    {"Core", "Main", "Precompiled"},
    {"Editor"},
    {""},
]

# What changes between releases of Lean. `grindExt` is only a syntax kind that the guard lists.
INTERNALS = re.compile(
    r"""\b(?:
        (?!grindExt)\w+Ext | \w+Extension\w* | macroAttribute | termElabAttribute
      | Std\.Internal | enableInitializersExecution
      | env\.header | getModuleIdxFor | toKernelEnv | foldStage2 | env\.checked
      | ModuleData | readModuleData\w* | CompactedRegion
      | \w*Snapshot(?!s\b)\w* | snap | processHeader | parseCommand | Command\.Context
      | InfoUtils | InfoTree\.\w+ | ofTermInfo | findModuleRefs | withWaitFindSnap | readDoc
      | expandMacroImpl | mkParserState | getParserCategory
    )\b""",
    re.VERBOSE,
)

SOURCES = {
    ".".join(path.relative_to(CHECKOUT / "lean").with_suffix("").parts): path.read_text()
    for path in sorted((CHECKOUT / "lean").rglob("*.lean"))
}


def code(text):
    return re.sub(r"/-.*?-/|--[^\n]*", "", text, flags=re.DOTALL)


def imports(text):
    """The modules of this package that `text` imports."""
    return re.findall(r"^(?:public )?(?:meta )?import (?:all )?(Interesting\S*)", code(text), re.M)


def folder(module):
    return "".join(module.split(".")[1:2])


def height(module):
    return next((index for index, layer in enumerate(LAYERS) if folder(module) in layer), None)


def violations(sources):
    for module, text in sources.items():
        own = height(module)
        if own is None:
            yield f"{module} is in no layer"
            continue
        for imported in imports(text):
            if (height(imported) or 0) > own:
                yield f"{module} imports {imported}, from a higher layer"
        if folder(module) != "Compat":
            for name in INTERNALS.findall(code(text)):
                yield f"{module} uses {name}, which belongs in Compat"


def reachable(module):
    found, todo = set(), [module]
    while todo:
        if (name := todo.pop()) not in found:
            found.add(name)
            todo += imports(SOURCES[name])
    return found


def test_imports_point_down_and_internals_stay_in_compat():
    assert {folder(module) for module in SOURCES} >= set().union(*LAYERS)
    assert list(violations(SOURCES)) == []


@pytest.mark.parametrize(
    ("module", "text", "violation"),
    [
        ("Interesting.Misc.A", "", "is in no layer"),
        (
            "Interesting.Prove.A",
            "module\n\npublic meta import Interesting.Search.State\n",
            "imports Interesting.Search.State, from a higher layer",
        ),
        (
            "Interesting.Eval.A",
            "/-- No `declRangeExt` here. -/\ndef f := WF.eqnInfoExt.find? env name\n",
            "uses eqnInfoExt, which belongs in Compat",
        ),
    ],
)
def test_each_rule_can_fail(module, text, violation):
    assert list(violations({module: text})) == [f"{module} {violation}"]


@pytest.mark.parametrize(
    ("module", "folders"),
    [
        # The cache's key covers the extractor's source, which must not change with the search.
        ("Interesting.Extractor", "Compat Extract Extractor"),
        # The worker is also built with other Leans, and without the Rust core.
        (
            "Interesting.Searcher",
            "Compat Extract Base Guard Eval Test Prove Explore Search Worker Searcher",
        ),
        ("Interesting.Prove", "Compat Base Eval Test Prove"),
        ("Interesting.Editor.Options", "Test Editor"),
        ("Interesting.Editor.Command", "Compat Extract Base Eval Test Prove Native Core Editor"),
    ],
)
def test_an_entry_point_imports_only_what_it_needs(module, folders):
    assert {folder(name) for name in reachable(module)} == set(folders.split())


@pytest.mark.parametrize(
    ("root", "folders"),
    [
        ("Interesting.Compat", "Compat"),
        ("Interesting.Extract", "Extract"),
        ("Interesting.Search", "Base Guard Eval Test Prove Explore Search"),
    ],
)
def test_the_root_of_a_shared_library_imports_all_of_it(root, folders):
    """Lean initialises a precompiled library through its root."""
    modules = {module for module in SOURCES if folder(module) in folders.split()}
    assert modules - reachable(root) == set()
