import json
import os
import re
import signal

import pytest

from outline import Registry
from outline.cli.main import main
from outline.tools import TOOLS
from tests.hosts.scripted_pi import PROGRAM, Pi
from tests.support import write_files, write_script
from tests.tools.shop import make_library

OURS = {tool.name for tool in TOOLS}
USER_COMMANDS = """export default (pi) => {
  pi.registerCommand("off", { handler: async (off) =>
    pi.setActiveTools(pi.getActiveTools().filter((name) => !off.split(" ").includes(name))) });
  pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });
};"""


@pytest.fixture(autouse=True)
def wired(home):
    write_files(home, {".pi/agent/extensions/user.js": USER_COMMANDS})
    assert main(["setup", "pi"]) == 0


@pytest.fixture
def library(tmp_path):
    return make_library(tmp_path / "flags")


def section(pi):
    found = re.search(r"<scout_repos>(.*)</scout_repos>", pi.system_prompt, re.DOTALL)
    return found and found[1]


def test_a_session_from_a_blocked_read_to_a_reference_in_the_prompt(home, shop, library):
    with Pi(home, shop) as pi:
        blocked, outline, shown, ranged, short, refused = pi.prompt(
            ("read", {"path": "@shop/steps.py"}),
            ("outline", {"path": "shop/steps.py"}),
            ("show", {"targets": ["shop/steps.py:step_7"]}),
            ("read", {"path": "shop/steps.py", "offset": 29, "limit": 2}),
            ("read", {"path": "shop/cart.py"}),
            ("outline", {"path": "gone.py"}),
        )
        assert blocked.startswith("outline: this file has 400 lines")
        assert blocked.endswith(outline)
        assert shown == "shop/steps.py:29-30 step_7\n29: def step_7():\n30:     return 7\n"
        assert ranged.startswith("def step_7():\n    return 7")
        assert short.startswith("class Cart:")
        assert refused.startswith("gone.py: no such file")
        assert (OURS - pi.tools, section(pi)) == ({"scout_rm"}, None)
        assert all(
            f"<name>{name}</name>" in pi.system_prompt for name in ("explore-code", "code-scout")
        )

        (added,) = pi.prompt(("scout_add", {"source": str(library)}))
        assert added.startswith("cloned flags-")
        assert "scout_rm" in pi.tools
        pi.prompt()
        assert f"- flags: {Registry().get('flags').path}" in section(pi)
        assert "`repo`" in section(pi)
        assert str(library) not in section(pi)

        pi.prompt(("scout_rm", {"idOrName": "flags", "deleteClone": True}))
        assert "scout_rm" not in pi.tools
        pi.prompt()
        assert section(pi) is None


def test_scripts_get_objects(home, shop, library):
    script = f"""
        const {{ repo, status }} = await tools.scout_add({{ source: {json.dumps(str(library))} }});
        const found = await tools.symbol({{ name: "feature_flag", repo: repo.id }});
        const source = await tools.read({{ path: "shop/steps.py" }});
        const failure = await tools.scout_add({{ source: "./nowhere" }}).catch(() => "thrown");
        text([status, found.results[0].end, source.includes("return 99"), failure]);
        text(await describeNamespace("scout"));
    """
    with Pi(home, shop, "--tools", "+codemode") as pi:
        (output,) = pi.prompt(("codemode", {"code": script}))
    assert '["cloned",2,true,"thrown"]' in output
    assert "scout_list" in output


def test_the_command_and_the_compact_section(home, shop, library):
    with Pi(home, shop, "--scout-context", "compact") as pi:
        assert pi.command(f"/scout {library} toggles").startswith("cloned ")
        reference = Registry().get("toggles")
        assert reference.path in pi.command("/scout list")
        pi.prompt()
        assert "1 reference repository" in section(pi)
        assert "scout_list" in section(pi)
        assert reference.path not in section(pi)
        pi.command("/off scout_list")
        pi.prompt()
        assert reference.path in section(pi)

        assert "deleted its clone" in pi.command("/scout", "remove", reference.id, True)
        assert "cloned" in pi.command("/scout", "add", str(library), "")
        assert "its clone stays" in pi.command("/scout rm flags")
        assert "no directory is there" in pi.command("/scout ./nowhere")


def test_disabled_tools_stay_disabled(home, shop, library):
    settings = home / ".pi/agent/settings.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | {"defaultTools": ["-fd"]}))
    Registry().add(library, index=False)
    with Pi(home, shop, "--exclude-tools", "rg", "--tools", "-search") as pi:
        pi.prompt()
        assert OURS - pi.tools == {"fd", "rg", "search"}
        pi.command("/off scout_rm show")
        for _ in range(2):
            pi.prompt()
            assert OURS - pi.tools == {"fd", "rg", "search", "scout_rm", "show"}
            pi.command("/again")
        pi.command("/scout rm flags")
        pi.command(f"/scout {library}")
        pi.prompt()
        assert OURS - pi.tools == {"fd", "rg", "search", "show"}


def test_without_pis_own_readers_the_tools_are_confined(home, shop, library):
    look = ("outline", {"path": str(library / "flags.py")})
    with Pi(home, shop, "--tools", "read,outline,scout_rm") as pi:
        assert "def feature_flag" in pi.prompt(look)[0]
        assert pi.tools == {"read", "outline"}
        pi.command("/off read")
        assert "outside the repository" in pi.prompt(look)[0]


def test_a_process_that_dies_is_replaced_and_blocks_no_read(home, shop, tmp_path):
    wrapper = tmp_path / "outline"
    write_script(wrapper, f'[ -e "$0.off" ] && exit 3\necho $$ > "$0.pid"\nexec "{PROGRAM}" "$@"')
    look = ("symbol", {"name": "Cart"})
    with Pi(home, shop, command=wrapper) as pi:
        pi.prompt()
        (tmp_path / "outline.off").touch()
        os.kill(int((tmp_path / "outline.pid").read_text()), signal.SIGKILL)
        read, failed = pi.prompt(("read", {"path": "shop/steps.py"}), look)
        assert "return 99" in read
        assert "OUTLINE_COMMAND" in failed
        (tmp_path / "outline.off").unlink()
        assert "class Cart" in pi.prompt(look)[0]
