"""The program behind build-aux/translations."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PO = ROOT / "po"
TEMPLATE = PO / "parlour.pot"
POTFILES = PO / "POTFILES"
