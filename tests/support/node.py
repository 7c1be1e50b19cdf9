"""Running the site's scripts in Node, where they need no page."""

import json
import subprocess
from importlib.resources import files
from pathlib import Path

STATIC = Path(str(files("solitarium.web") / "static")).as_uri()

_PROGRAM = """
import {{ text }} from "node:stream/consumers";
globalThis.document = {{ documentElement: {{ lang: "en" }} }};
const load = (name) => import(`{static}/${{name}}`);
const {{ cases, replies }} = JSON.parse(await text(process.stdin));
globalThis.fetch = async (address) => Response.json(replies[address.split("?")[0]]);
const answer = {function};
const answers = [];
for (const each of cases) answers.push(await answer(each));
process.stdout.write(JSON.stringify(answers));
"""


def in_node(function, cases, replies=None):
    """Map a function over the cases. It may ``load`` a script, and ``fetch`` one of the replies."""
    program = _PROGRAM.format(static=STATIC, function=function)
    done = subprocess.run(
        ["node", "--input-type=module", "--eval", program],
        input=json.dumps({"cases": cases, "replies": replies}),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
