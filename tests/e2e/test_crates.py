"""The Rust crates' layers, what the editor's library is made of, and cycles among source files."""

import graphlib
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

from harness.project import CHECKOUT

MEMBERS = tomllib.loads((CHECKOUT / "Cargo.toml").read_text())["workspace"]["members"]


def manifest(member):
    return tomllib.loads((CHECKOUT / member / "Cargo.toml").read_text())


def compiled(package, edges="normal,build"):
    """Each crate that building `package` compiles, with its version and its features."""
    command = ["cargo", "tree", "--locked", "--prefix=none", "--no-dedupe", "--format={p} {f}"]
    command += ["--package", package, "--edges", edges]
    result = subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True, text=True)
    return set(result.stdout.splitlines())


def test_a_crate_depends_only_on_earlier_ones_and_only_the_command_line_on_clap():
    earlier = set()
    for member in MEMBERS:
        dependencies = manifest(member)["dependencies"]
        assert {name for name in dependencies if name.startswith("interesting")} <= earlier
        assert ("clap" in dependencies) == (member == "rust/cli")
        earlier.add(manifest(member)["package"]["name"])


def test_the_editors_library_has_no_network_code_paper_reader_or_inference():
    heavy = {"rustls", "ring", "ureq", "serde_bibtex", "pulldown-cmark", "clap"}
    heavy |= {"rten", "ort", "tokenizers"}
    assert heavy <= {line.split()[0] for line in compiled("interesting")}
    assert not heavy & {line.split()[0] for line in compiled("interesting-editor")}


def test_no_later_build_compiles_a_crate_again_with_other_features():
    program = compiled("interesting")
    assert compiled("interesting-editor") - program == set()
    assert compiled("interesting-inference") - program == set()
    assert program - compiled("interesting", "normal,build,dev") == set()


def paths(tree):
    """The paths in the tree of a `use` declaration, such as `a::{b, c::{self, d}}`."""
    prefixes, path, found = [[]], [], []
    for token in re.findall(r"\w+|[{},*]", re.sub(r" as \w+", "", tree) + ","):
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token not in "},":
            path = path + [token]
            continue
        elif path:
            found.append(prefixes[-1] + path)
        if token == "}":
            prefixes.pop()
        path = []
    return found


def imports(source):
    """For each module under `source`, those that define what it uses, behind any re-export."""
    texts = {}
    for file in source.rglob("*.rs"):
        parts = file.relative_to(source).with_suffix("").parts
        module = parts[:-1] if parts[-1] in ("lib", "mod") else parts
        texts[module] = re.sub(r'//.*|"(?:[^"\\\n]|\\.)*"', "", file.read_text())
    uses = {
        module: [p for tree in re.findall(r"\buse ([^;]+);", text) for p in paths(tree)]
        for module, text in texts.items()
    }

    def define(module, path):
        start = module
        for index, name in enumerate(path):
            if name in ("crate", "super"):
                module = () if name == "crate" else module[:-1]
            elif (*module, name) in texts:
                module = (*module, name)
            elif index > 0 and module != start:
                brought = [use for use in uses[module] if use[-1] == name]
                return define(module, brought[0]) if brought else module
            else:
                break
        return module

    graph = {}
    for module, text in texts.items():
        code = re.sub(r"\b(use [^;]+|mod \w+);", "", text)
        words = {"self", "*", *re.findall(r"\w+", code)}
        used = [use for use in uses[module] if use[-1] in words]
        used += [path.split("::") for path in re.findall(r"\b\w+(?:::\w+)+", code)]
        graph[module] = {define(module, path) for path in used} - {module}
    return graph


@pytest.mark.parametrize("member", MEMBERS)
def test_no_source_files_import_each_other(member):
    graph = imports(CHECKOUT / member / "src")
    assert any(graph.values())
    graphlib.TopologicalSorter(graph).prepare()


def test_a_cycle_through_a_re_export_is_found(tmp_path: Path):
    (tmp_path / "lib.rs").write_text("mod a;\nmod b;\npub use a::A;\n")
    (tmp_path / "a.rs").write_text("use crate::b::{self, B};\npub struct A(B);\n")
    (tmp_path / "b.rs").write_text("pub struct B(Box<crate::A>);\n")
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(imports(tmp_path)).prepare()
