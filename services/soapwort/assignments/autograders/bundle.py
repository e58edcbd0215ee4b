"""What every autograder carries: the sheet, the limits in force, and this installation."""

import json
import sys
from base64 import urlsafe_b64encode
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib import import_module, metadata
from io import BytesIO
from pathlib import Path
from stat import S_IFREG
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from soapwort.assignments.reader import read_sheet
from soapwort.assignments.sheets import Sheet
from soapwort.base.budget import Budget
from soapwort.base.diagnostics import has_errors
from soapwort.contract.limits import read_limits

PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"

# All that marking imports. The rest serves, or draws, and would slow each PrairieLearn job.
_DEPENDENCIES = ("lxml", "markdown-it-py", "wasmtime", "webencodings")
_WHEEL = "Wheel-Version: 1.0\nGenerator: soapwort\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_LEFT_OUT = ("workbench", "__pycache__")
_UNIX = 3


def bundle(sheet: Sheet, budget: Budget) -> dict[str, bytes]:
    """The sheet has a folder of its own, since its files could have any names."""
    limits = [f"{limit.name}={allowed}" for limit, allowed in budget.changed.items()]
    pins = "".join(f"{name}=={metadata.version(name)}\n" for name in _DEPENDENCIES)
    names = [sheet.path.name, *sheet.files]
    files = {f"sheet/{name}": (sheet.path.parent / name).read_bytes() for name in names}
    return files | {
        "settings.json": as_json({"sheet": sheet.path.name, "limits": limits}),
        "requirements.txt": pins.encode(),
        wheel_name(): _wheel(),
    }


def read_bundle(folder: Path) -> tuple[Sheet, Budget]:
    settings = json.loads((folder / "settings.json").read_bytes())
    sheet = read_sheet(folder / "sheet" / settings["sheet"])
    if has_errors(sheet.diagnostics):  # Marking would go on without the questions at fault.
        raise SystemExit("error: the sheet has a mistake: check it, and export it again")
    return sheet, Budget(read_limits(settings["limits"]))


def wheel_name() -> str:
    return f"soapwort-{metadata.version('soapwort')}-py3-none-any.whl"


def _wheel() -> bytes:
    """An installation has no sources to build from, but it has all that a wheel holds."""
    installed = metadata.distribution("soapwort")
    info = f"soapwort-{installed.version}.dist-info"
    files = dict(_package_files())
    files[f"{info}/METADATA"] = (installed.read_text("METADATA") or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    record = "".join(f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    return zipped(files | {f"{info}/RECORD": f"{record}{info}/RECORD,,\n".encode()})


def _package_files() -> Iterator[tuple[str, bytes]]:
    for package in ("soapwort", "soapwort_client"):
        folder = Path(import_module(package).__path__[0])
        for path in sorted(folder.rglob("*")):
            parts = path.relative_to(folder.parent).parts
            if path.is_file() and not any(each in _LEFT_OUT or each[0] == "." for each in parts):
                yield "/".join(parts), path.read_bytes()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """It has no dates, so the same files give the same bytes. Scripts are executable."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.create_system = _UNIX  # Or unzip would ignore the mode of a zip from Windows.
            entry.external_attr = (S_IFREG | (0o755 if data.startswith(b"#!") else 0o644)) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()


def write_results(root: Path, results: object) -> None:
    """Both sites look in the same place."""
    (root / "results").mkdir(exist_ok=True)
    (root / "results/results.json").write_bytes(as_json(results))


def as_json(value: object) -> bytes:
    return f"{json.dumps(value, indent=2)}\n".encode()
