"""Each agent's role and task, from a TOML file beside this one or in the user's folder."""

import tomllib
from pathlib import Path

from rivalog.domain.base import Model, as_input_error
from rivalog.domain.errors import InputError
from rivalog.domain.names import unknown

PACKAGED = Path(__file__).parent
_SHARED = "shared"


class RolePrompt(Model):
    role: str
    goal: str
    backstory: str
    task: str
    expected_output: str
    rules: str
    """Follows every task."""


def load_roles(folder: Path | None) -> dict[str, RolePrompt]:
    """A file in `folder` replaces only the keys that it gives."""
    if folder is not None:
        if not folder.is_dir():
            raise InputError(
                f"RIVALOG_CREW_FOLDER: {folder} is not a folder. Copy files from {PACKAGED} to one."
            )
        names = sorted(path.name for path in PACKAGED.glob("*.toml"))
        if stray := [path.name for path in folder.glob("*.toml") if path.name not in names]:
            raise InputError(unknown("role file", stray[0], names))
    roles = {}
    for task in (path.stem for path in PACKAGED.glob("*.toml") if path.stem != _SHARED):
        files = [where / f"{name}.toml" for name in (_SHARED, task) for where in (PACKAGED, folder) if where]
        texts = {key: text for path in files if path.exists() for key, text in _read(path).items()}
        with as_input_error():
            role = RolePrompt.model_validate(texts)
        roles[task] = role.model_copy(update={"task": f"{role.task.strip()}\n\n{role.rules.strip()}"})
    return roles


def _read(path: Path) -> dict[str, object]:
    try:
        texts = tomllib.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read as TOML: {error}.") from None
    for key, text in texts.items():
        if key not in RolePrompt.model_fields:
            raise InputError(f"{path}: {unknown('key', key, RolePrompt.model_fields)}")
        if not (isinstance(text, str) and text.strip()):
            raise InputError(f"{path}: {key} must be some text.")
    return texts
