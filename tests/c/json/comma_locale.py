"""Builds a locale with a decimal comma in the folder that is named. It needs only glibc's localedef."""

import subprocess
import sys
import tempfile
from pathlib import Path

NUMBERS = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'
ASCII = "".join(f"<U{code:04X}> \\x{code:02x}\n" for code in range(128))

folder = Path(sys.argv[1]).resolve()
with tempfile.TemporaryDirectory() as scratch:
    source, charmap = Path(scratch, "source"), Path(scratch, "charmap")
    source.write_text(NUMBERS)
    charmap.write_text(f"<code_set_name> ANSI_X3.4-1968\nCHARMAP\n{ASCII}END CHARMAP\n")
    run = subprocess.run(
        ["localedef", "-c", "-i", source, "-f", charmap, folder], capture_output=True, text=True
    )
# Status 1 means warnings, here of the categories that are left out.
if run.returncode > 1:
    sys.exit(run.stderr)
