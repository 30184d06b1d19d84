"""`novus-workbook`: the chapters in JupyterLab."""

import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from novus_widgets.app import files
from novus_widgets.core.wording import counted
from novus_widgets.reference.chapters import CONTENTS

# Turns on previews.py. The wheel also installs it as etc/jupyter, where Binder's server finds it.
JUPYTER_CONFIG = Path(__file__).parent / "jupyter_config"
USERS_FOLDER = Path("~/novus-workbook")


def jupyter_arguments(
    folder: Path, given: Sequence[str], opened: str = f"{CONTENTS.stem}.ipynb"
) -> list[str]:
    """Return our settings, then the user's.

    Jupyter refuses a setting that is given twice, so ours is dropped where the user gave the same
    one.
    """
    ours = {
        f"--ServerApp.root_dir={folder}": ("--notebook-dir",),
        "--ServerApp.ip=127.0.0.1": ("--ip",),
        "--ServerApp.allow_root=True": ("--allow-root",),
        f"--LabApp.default_url=/lab/tree/{opened}": (),
    }
    named = {argument.partition("=")[0] for argument in given}
    kept = [each for each, also in ours.items() if not named & {each.partition("=")[0], *also}]
    return [*kept, *given]


def launch(folder: Path | None, given: Sequence[str], campaign: Path | None = None) -> None:
    """Start JupyterLab in `folder`, or else in the campaign's folder with the chapters inside."""
    if campaign and not folder:
        root, opened = campaign.resolve(), "campaign.toml"
        folder = root / "workbooks"
    else:
        root = folder = (folder or USERS_FOLDER).expanduser().resolve()
        opened = f"{CONTENTS.stem}.ipynb"
    os.environ["NOVUS_CAMPAIGN"] = str(campaign.resolve() if campaign else "")
    defaults: dict[str, object] = {
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}
    }
    documents: dict[str, object] = {}
    defaults["@jupyterlab/docmanager-extension:plugin"] = documents
    if campaign:  # JupyterLab's own view of a table cannot edit it
        documents["defaultViewers"] = {"csv": "Editor", "tsv": "Editor"}
    if folder == files.chapters_folder():
        # Merely running a chapter would otherwise rewrite the project's own file.
        documents["autosave"] = False
        print("These are the project's own chapters, so JupyterLab saves only when you tell it to.")
    else:
        _report(files.copy_chapters(files.chapter_files(for_gm=True), folder), folder)
        print(f"Opening {root} in JupyterLab. Press Ctrl+C twice to stop.", flush=True)

    from jupyterlab.labapp import LabApp

    with tempfile.TemporaryDirectory(prefix="novus-lab-") as config:
        overrides = Path(config, "labconfig", "default_setting_overrides.json")
        overrides.parent.mkdir()
        overrides.write_text(json.dumps(defaults))
        files.put_first("JUPYTER_CONFIG_PATH", JUPYTER_CONFIG)
        files.put_first("JUPYTER_CONFIG_PATH", Path(config))
        files.put_first("JUPYTER_PATH", files.JUPYTER_DATA)
        LabApp.launch_instance(jupyter_arguments(root, given, opened))  # type: ignore[no-untyped-call]


def _report(copied: files.Copied, folder: Path) -> None:
    if copied.written:
        print(f"Copied {counted(len(copied.written), 'notebook')} to {folder}")
    for name in copied.kept:
        print(f"Kept your {name}. To get this release's version, rename your file and start again.")
