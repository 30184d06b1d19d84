"""A new campaign as a GM might edit it, with a secret wherever one could be kept."""

import tomllib

import nbformat

from novus_widgets.app.cli import main
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.writing import roster_bytes

SECRET = "Zzyzx"
code, prose = nbformat.v4.new_code_cell, nbformat.v4.new_markdown_cell


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def write_notebook(path, *cells):
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata=metadata), path)


def campaign_of_one_fight(folder):
    """A new campaign whose only foes are the three samples, with no encounter named."""
    assert main(["new", str(folder)]) == 0
    (folder / "foes.csv").write_bytes(roster_bytes(sample_roster().foes))
    return folder


def edited_campaign(folder, id=None):
    """Two that are given one `id` are the same campaign, as it stands in different weeks."""
    campaign_of_one_fight(folder)
    if id:
        manifest = folder / "campaign.toml"
        edit(manifest, tomllib.loads(manifest.read_text("utf-8"))["id"], id)
    edit(folder / "campaign.toml", '"The Toll Bridge"', f'"Salt & <i>Iron</i>"  # {SECRET}')
    edit(folder / "campaign.toml", '"handout.ipynb"', '"handout.ipynb", "Our map.ipynb"')
    edit(folder / "house-rules.toml", "[rolls]\n", f"[rolls]  # {SECRET}\nbase_tn = 18\n")
    edit(folder / "house-rules.toml", "# boon_step", "boon_step")
    (folder / "party.csv").write_text(
        "Name,Hits,AB,DEF,Base Damage,AR,Skill: Climbing,GM notes\n"
        f"Ysolde,44,9,19,8,3,5,is the heir of {SECRET}\n"
        "Brannoc,51,11,17,10,6,2,\n"
    )
    edit(folder / "foes.csv", "Marsh Ogre", f"{SECRET} the Lich")
    write_notebook(folder / "plot.ipynb", prose(f"# {SECRET} did it"))
    (folder / "fight-1.json").write_text(f'["{SECRET}"]')
    # It shows all that its kernel can learn, and was saved with what the GM's kernel showed.
    everything = code(
        "from pathlib import Path\n"
        "from novus_widgets.page_context import current_context\n"
        "found = current_context().campaign\n"
        "print('Foes:', found.foes, 'Notes:', [each.notes for each in found.party])\n"
        "print(sorted(each.name for each in Path().iterdir()))",
        outputs=[nbformat.v4.new_output("stream", text=SECRET)],
    )
    text = "# Our map\n\nSee [the bridge](handout.ipynb) and [how to roll](01-the-roll.ipynb)."
    write_notebook(
        folder / "Our map.ipynb", prose(f"{text}\n\n<!-- {SECRET} did it -->"), everything
    )
    return folder


def nord_campaign(folder):
    """Iria and Brais have 45 hit points each."""
    assert main(["new", str(folder), "--game", "nord"]) == 0
    iria = (folder / "Iria.nord.json").read_text("utf-8")
    (folder / "Brais.nord.json").write_text(iria.replace('"Iria"', '"Brais"'), "utf-8")
    edit(folder / "campaign.toml", '"Iria.nord.json"', '"Iria.nord.json", "Brais.nord.json"')
    return folder


def campaign_without_handouts(folder):
    """The starter campaign, which `play` serves sooner for having no handout to run."""
    campaign_of_one_fight(folder)
    edit(folder / "campaign.toml", '["handout.ipynb"]', "[]")
    return folder
