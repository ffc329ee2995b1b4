"""Prints a lecture in Markdown as a notebook, with the outputs that the .ipynb beside it has for its cells."""

import sys
from pathlib import Path

import jupytext
import nbformat
from jupytext.combine import combine_inputs_with_outputs

text_path, outputs_path = Path(sys.argv[1]), Path(sys.argv[2])
text = sys.stdin.buffer.read().decode().replace("\r\n", "\n")
lecture = jupytext.reads(text, fmt="md")
stored_ids = set()
if outputs_path.exists():
    stored = nbformat.read(outputs_path, as_version=4)
    differs = [cell.source.strip() for cell in stored.cells] != [cell.source.strip() for cell in lecture.cells]
    if differs and outputs_path.stat().st_mtime > text_path.stat().st_mtime + 1:
        sys.exit(f"{outputs_path.name} is newer, and has other cells. Move it away, or save {text_path.name} again")
    stored_ids = {cell.get("id") for cell in stored.cells}
    lecture = combine_inputs_with_outputs(lecture, stored, fmt="md")
for cell in lecture.cells:
    if cell.get("id") not in stored_ids:  # it is random
        cell.pop("id", None)
lecture.metadata.get("jupytext", {}).pop("text_representation", None)  # it is about the other file
print(nbformat.v4.writes(lecture))
