"""Commands that a user can paste into their shell."""

import os
import shlex
import subprocess


def command_line(*words: object) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["ontoloc", *map(str, words)])
