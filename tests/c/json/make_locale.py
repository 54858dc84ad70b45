"""Builds a locale. It needs only glibc's localedef. Usage: make_locale.py FOLDER CODE_OF_DECIMAL_MARK"""

import subprocess
import sys
import tempfile
from pathlib import Path

NUMBERS = f'LC_NUMERIC\ndecimal_point "<U{sys.argv[2]}>"\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'
CHARACTERS = "".join(
    f"<U{code:04X}> " + "".join(f"\\x{byte:02x}" for byte in chr(code).encode()) + "\n"
    for code in sorted({*range(128), int(sys.argv[2], 16)})
)

folder = Path(sys.argv[1]).resolve()
with tempfile.TemporaryDirectory() as scratch:
    source, charmap = Path(scratch, "source"), Path(scratch, "charmap")
    source.write_text(NUMBERS)
    charmap.write_text(
        f"<code_set_name> UTF-8\n<mb_cur_min> 1\n<mb_cur_max> 6\nCHARMAP\n{CHARACTERS}END CHARMAP\n"
    )
    run = subprocess.run(
        ["localedef", "-c", "-i", source, "-f", charmap, folder], capture_output=True, text=True
    )
# Status 1 means warnings, here of the categories that are left out.
if run.returncode > 1:
    sys.exit(run.stderr)
