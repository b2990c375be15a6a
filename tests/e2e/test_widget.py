"""The panel of `#interesting foo`, in the real infoview and against a real `lake serve`."""

import pytest
from conftest import sources
from playwright.sync_api import expect

from harness.browser import browse
from harness.editor import Editor
from harness.infoview import Infoview

USE = """module
import Interesting
import Peano
open N
theorem «<img src=x>» (a : N) : add z a = add a z := add_comm z a
theorem mine (a : N) : add z a = add a z := {}
#interesting mine
#interesting add_comm given [z_add]
#interesting add
"""


@pytest.fixture(scope="module")
def project(make_once):
    peano = "module\n@[expose] public section\n" + sources("peano")["Peano.lean"]
    return make_once({"Peano.lean": peano}).build()


@pytest.fixture
def infoview(project):
    with Editor(project) as editor, browse() as page:
        editor.open("Use.lean", USE.format("«<img src=x>» a")).messages()
        yield Infoview(page, editor)


def status(theorem):
    numbers = [theorem[key] for key in ["proof_lines", "own_lines", "description_length"]]
    return "I = {:.2f} · V = {} ({} own) · L = {} ·".format(theorem["interestingness"], *numbers)


def test_a_tick_gives_a_premise(project, infoview):
    infoview.look_at(7)
    panel = infoview.page.locator("[data-interesting]")

    def agrees(*given):
        options = [word for name in given for word in ["--given", name]]
        expect(panel.get_by_role("status")).to_contain_text(
            status(project.scores(*options)["N.add_comm"])
        )

    agrees("N.z_add")
    assert panel.get_by_label("The distribution of I").locator("rect").count() > 20
    panel.get_by_label("Take N.s_add as given").check()
    agrees("N.z_add", "N.s_add")
    infoview.look_at(3)
    expect(panel).to_have_count(0)
    infoview.look_at(7)
    agrees("N.z_add", "N.s_add")
    panel.get_by_label("Take N.z_add as given").uncheck()
    panel.get_by_label("Take N.s_add as given").uncheck()
    agrees()


def test_the_tree_unfolds_and_leads_to_the_source(project, infoview):
    infoview.look_at(6)
    panel = infoview.page.locator("[data-interesting]")
    for name in ["«<img src=x>»", "N.add_comm"]:
        panel.get_by_label(f"Premises of {name}").click()
    tree = ["«<img src=x>»", "N.add_comm", "N.s_add", "N.z_add", "N.add_s", "N.add_z"]
    expect(panel.locator("ul").get_by_role("link")).to_have_text(tree)
    expect(panel.locator("img")).to_have_count(0)
    for name in ["N.s_add", "«<img src=x>»"]:
        panel.get_by_role("link", name=name).click()
    revealed = infoview.page.evaluate("revealed")
    places = [(shown["uri"], shown["selection"]["start"]["line"]) for shown in revealed]
    assert places == [((project.root / "Peano.lean").as_uri(), 28), (infoview.editor.uri, 4)]


def test_names_stay_on_one_line_in_a_narrow_pane(infoview):
    infoview.page.set_viewport_size({"width": 200, "height": 800})
    infoview.look_at(7)
    name = infoview.page.locator("[data-interesting] ul").get_by_role("link", name="N.s_add")
    expect(name).to_be_visible()
    assert name.evaluate("link => link.getClientRects().length") == 1


def test_a_wrong_option_is_left_to_the_message(infoview):
    wrong = 'set_option interesting.premises "all" in\n#interesting mine'
    infoview.editor.edit(USE.format("z_add a").replace("#interesting mine", wrong))
    infoview.look_at(7)
    expect(infoview.page.get_by_text('Set it to "cited" or "term"').first).to_be_visible()
    expect(infoview.page.locator("[data-interesting]")).to_have_count(0)


def test_it_follows_an_edit_and_leaves_definitions_to_the_message(infoview):
    infoview.look_at(6)
    panel = infoview.page.locator("[data-interesting]")
    expect(panel).to_contain_text("V = 15 (1 own)")
    infoview.editor.edit(USE.format("z_add a"))
    infoview.look_at(6, 2)
    expect(panel).to_contain_text("V = 5 (1 own)")
    infoview.look_at(8)
    expect(infoview.page.get_by_text("description length").first).to_be_visible()
    expect(panel).to_have_count(0)
