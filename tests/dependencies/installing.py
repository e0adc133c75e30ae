"""Building small packages, and installing them offline with the real package managers."""

import io
import json
import os
import subprocess
import sys
import tarfile
import zipfile

from tests.support import require, write_files

SITE = f".venv/lib/python{sys.version_info[0]}.{sys.version_info[1]}/site-packages"


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder, name, version, files, requires=()):
    stem = f"{name.replace('-', '_')}-{version}"
    metadata = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"]
    metadata += [f"Requires-Dist: {each}" for each in requires]
    files = files | {
        f"{stem}.dist-info/METADATA": "\n".join(metadata) + "\n",
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{path},,\n" for path in [*files, record])
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)


def make_environment(prefix):
    run(sys.executable, "-m", "venv", "--without-pip", prefix, cwd=prefix.parent)
    return prefix


def install_python(installer, prefix, wheels, *words):
    python = ("--python", prefix / "bin/python")
    offline = ("--no-index", "--find-links", wheels)
    if installer == "pip":
        command = ("pip", "--isolated", *python, "install", "--no-cache-dir")
    else:
        cache = os.environ.get("UV_CACHE_DIR") or wheels / "cache"
        command = (
            "uv",
            "pip",
            "install",
            "--no-config",
            "--offline",
            "--cache-dir",
            cache,
            *python,
        )
    run(sys.executable, "-m", *command, *offline, *words, cwd=wheels)


def lay_out_python(root, name, version, files, site=SITE):
    """What an installer leaves, for tests of something else than the installer."""
    info = f"{name.replace('-', '_')}-{version}.dist-info"
    listing = {
        f"{info}/METADATA": f"Name: {name}\nVersion: {version}\n",
        f"{info}/RECORD": "".join(f"{path},,\n" for path in files),
    }
    write_files(root / site, files | listing)
    (root / site).parents[2].joinpath("pyvenv.cfg").touch()


def node_package(name, version, files, **manifest):
    return files | {"package.json": json.dumps({"name": name, "version": version, **manifest})}


def tarball(folder, files):
    """Returns the specifier that installs it."""
    manifest = json.loads(files["package.json"])
    folder.mkdir(exist_ok=True)
    path = folder / "{name}-{version}.tgz".format_map(manifest).replace("/", "-").lstrip("@")
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(data := text.encode())
            archive.addfile(entry, io.BytesIO(data))
    return f"file:{path}"


def install_node(installer, root, scratch):
    own = {
        "npm": ("--no-audit", "--no-fund", "--no-update-notifier", "--cache", scratch / "cache"),
        "pnpm": ("--no-frozen-lockfile", "--store-dir", scratch / "store"),
    }
    run(require(installer), "install", "--offline", "--ignore-scripts", *own[installer], cwd=root)


def places(found):
    """Each result as the last two parts of its path, and its name."""
    return [f"{'/'.join(each.path.split('/')[-2:])}:{each.qualified}" for each in found]
