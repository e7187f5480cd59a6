import subprocess
import sys

from tests.support.cli import ROOT


def test_the_reference_is_up_to_date():
    # In a process of its own, since other tests add names to our packages.
    program = "import sys, make_reference; sys.stdout.buffer.write(make_reference.reference().encode())"
    made = subprocess.run([sys.executable, "-c", program], cwd=ROOT / "docs", capture_output=True, check=True)
    is_current = made.stdout.decode() == (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert is_current, "docs/reference.md is stale; remake it with: python docs/make_reference.py"
