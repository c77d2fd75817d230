"""Runs the shell transcripts in Markdown files and man pages, and compares what they print.

usage: run.py [--update] CLEW FILE...

A transcript is an indented block, or one between .EX and .EE, whose commands begin with "$ " and
go on with "> ". Both streams count, and in tests/cli a status other than 0 shows as "[N]". Each
file runs in a fresh folder with a copy of samples/; $SOURCE is the project's root.
"""

from __future__ import annotations

import difflib
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
INDENT = "    "
ROFF = {r"\-": "-", r"\(aq": "'", r"\(dq": '"', r"\(ha": "^", r"\(ti": "~", r"\&": "", r"\e": "\\"}
OPTIONAL_FORMATS = {".jpg": "jpeg", ".gif": "gif", ".tmx": "xml", ".ldtk": "json"}
SKIPPED = 77  # A command's status when this machine lacks what it needs.


@dataclass
class Command:
    text: str
    first: int  # The index of the line after the command.
    output: list[str] = field(default_factory=list)


def example_lines(path: Path) -> list[str | None]:
    """Each line as a terminal would show it, or None if it is no part of an example."""
    lines = path.read_text(encoding="utf-8").splitlines()
    if path.suffix == ".md":
        return [x[len(INDENT):] if x.startswith(INDENT) or not x else None for x in lines]
    shown: list[str | None] = []
    within = False
    for line in lines:
        for escape, character in ROFF.items():
            line = line.replace(escape, character)
        shown.append(line if within and line != ".EE" else None)
        within = line == ".EX" or (within and line != ".EE")
    return shown


def commands_in(path: Path) -> list[Command]:
    commands: list[Command] = []
    current = None
    for number, line in enumerate(example_lines(path)):
        if line is None:
            current = None
        elif line.startswith("$ "):
            commands.append(current := Command(line[2:], number + 1))
        elif current and not current.output and (line + " ").startswith("> "):
            current.text += "\n" + line[2:]
            current.first += 1
        elif current:
            current.output.append(line)
    for command in commands:
        while command.output and not command.output[-1]:
            command.output.pop()
    return commands


def printed_by(command: Command, folder: str, clew: Path, strict: bool) -> list[str] | None:
    kept = {k: v for k, v in os.environ.items() if k.endswith("SAN_OPTIONS") or k == "TMPDIR"}
    environment = {**kept, "PATH": f"{clew.parent}:{os.environ['PATH']}", "HOME": folder,
                   "SOURCE": str(SOURCE), "PYTHON": sys.executable, "LC_ALL": "C"}
    done = subprocess.run(["bash", "-c", command.text], cwd=folder, env=environment, timeout=600,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, check=False)
    if done.returncode == SKIPPED:
        return None
    lines = [x.rstrip() for x in done.stdout.decode(errors="backslashreplace").splitlines()]
    if done.returncode not in ((0,) if strict else (0, 1, 2)):
        lines.append(f"[{done.returncode}]")
    while lines and not lines[-1]:
        lines.pop()
    return lines


def store(path: Path, changes: list[tuple[Command, list[str]]]) -> None:
    lines = path.read_text(encoding="utf-8").splitlines()
    for command, printed in reversed(changes):
        if path.suffix == ".md":
            printed = [(INDENT + x).rstrip() for x in printed]
        else:
            printed = [x.replace("\\", r"\e").replace("-", r"\-") for x in printed]
            printed = [r"\&" + x if x[:1] in ("", ".", "'") else x for x in printed]
        lines[command.first:command.first + len(command.output)] = printed
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def run_file(path: Path, clew: Path, update: bool) -> list[str]:
    verdicts, changes = [], []
    features = subprocess.run([clew, "--version"], capture_output=True, text=True, check=True)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SOURCE / "samples", Path(folder, "samples"))
        for command in commands_in(path):
            lacking = any(suffix in command.text and name not in features.stdout
                          for suffix, name in OPTIONAL_FORMATS.items())
            lacking |= "| parallel " in command.text and not shutil.which("parallel")
            strict = path.parent.name == "cli"
            printed = None if lacking else printed_by(command, folder, clew, strict)
            if printed is None or printed == command.output:
                verdicts.append("skipped" if printed is None else "passed")
                continue
            verdicts.append("failed")
            changes.append((command, printed))
            print(f"{path}:{command.first}: $ {command.text}")
            print("\n".join(list(difflib.unified_diff(command.output, printed, lineterm=""))[3:]))
    if update and changes:
        store(path, changes)
    return verdicts


def main() -> int:
    update = "--update" in sys.argv
    clew, *paths = (Path(x) for x in sys.argv[1:] if x != "--update")
    verdicts = [x for path in paths for x in run_file(path, clew.resolve(), update)]
    print(", ".join(f"{verdicts.count(x)} {x}" for x in ("passed", "failed", "skipped")))
    return "failed" in verdicts or not verdicts


if __name__ == "__main__":
    sys.exit(main())
