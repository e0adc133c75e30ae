import random
import subprocess

import pytest

from outline import OutlineError
from outline.registry.sources import check_branch, parse_source
from tests.support import require


def identity(text):
    return parse_source(str(text)).identity


def test_shorthand_is_its_github_url():
    source = parse_source("pallets/flask")
    assert (source.url, source.name) == ("https://github.com/pallets/flask", "flask")
    assert source.identity == identity("HTTPS://me:pw@GitHub.com:443/pallets/flask.git/?a=b#c")


def test_equivalent_spellings_normalise_alike():
    rng = random.Random(5)

    def any_case(text):
        return "".join(rng.choice([letter, letter.upper()]) for letter in text)

    seen = {}
    for _ in range(3000):
        meaning = (
            rng.choice(["http", "https", "ftp", "ftps", "git", "ssh"]),
            rng.choice(["a.example", "b.example", "a.example:8443", "[fe80::a]", "127.0.0.1:81"]),
            rng.choice(["o/r", "o/R", "o/r.js", "o/git", "g/sub/r", "~me/r", "@me/r", "é/r%20s"]),
        )
        scheme, host, path = meaning
        login = rng.choice(["", "me@", "me:s3cret@", "me@work:s3cret@x@", "me:s3cret%2F@"])
        ending = rng.choice(["", ".git", "/", ".git/", "//", "/.git"])
        query = rng.choice(["", "?token=s3cret", "#s3cret", "?who=me@a.example"])
        source = parse_source(f"{any_case(scheme)}://{login}{any_case(host)}/{path}{ending}{query}")
        assert seen.setdefault(meaning, source.identity) == source.identity
        assert identity(source.url) == source.identity
        assert "s3cret" not in repr(source)
    assert len(set(seen.values())) == len(seen)


def test_spellings_of_a_local_path(tmp_path, monkeypatch):
    folder = tmp_path / "my é#1%20"
    (folder / ".git").mkdir(parents=True)
    (tmp_path / "link").symlink_to(folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    name, url = folder.name, folder.as_uri()
    spellings = [name, f"./{name}/", f"../{tmp_path.name}/{name}", f"~/{name}", "link", folder]
    spellings += [
        f"{folder}/.git",
        f"{folder}.git",
        url,
        url.replace("file://", "FILE://localhost"),
    ]
    assert {identity(spelling) for spelling in spellings} == {url}
    (tmp_path / f"{name}.git").mkdir()
    assert identity(f"{folder}.git") != url


@pytest.mark.parametrize("form", ["https://{}/o/r", "git@{}:o/r"])
def test_a_host_outside_ascii_keeps_its_case(form):
    source = parse_source(form.format("İ.example"))
    assert "İ.example" in source.url
    assert identity(source.url) == source.identity


def test_ssh_spellings():
    assert identity("git@Host.example:o/r.git") == identity("ssh://git@host.example/o/r")
    assert identity("me@host:/srv/r") == identity("ssh://you@host:22/srv/r/")
    assert len({identity(text) for text in ("me@host:r", "you@host:r", "me@host:/r")}) == 3
    assert parse_source("ssh://me:s3cret@host:22/r.git").url == "ssh://me@host:22/r.git"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ext::sh -c s3cret", "remote helpers"),
        ("fd::3", "remote helpers"),
        ("https::https://me:s3cret@host/r", "remote helpers"),
        ("s3://me:s3cret@host/r", "scheme"),
        ("git+ssh://host/r", "scheme"),
        ("--upload-pack=s3cret", "dash"),
        ("ssh://-oProxyCommand=x/r", "host"),
        ("ssh://%2Do@host/r", "dash"),
        ("my_scheme://host/r", "valid URL"),
        ("host:-r", "host:path"),
        ("me:s3cret@host:r", "host:path"),
        ("https:/me:s3cret@host/r", "host:path"),
        ("https://me:s3cret/x@host/r", "%2F"),
        ("https://me:12/s3cret@host/r", "%2F"),
        ("https://me:12#s3cret@host/r", "%23"),
        ("https://me:a@b/s3cret@host/r", "%40"),
        ("https://me:s3cret@host:99999/r", "port"),
        ("https:///r", "host"),
        ("file://elsewhere/r", "file:///"),
        ("file:///a%00b", "file:///"),
        ("https://host/a\nb", "control"),
        ("\ud800", "control"),
        (" ", "characters"),
        pytest.param("a" * 10_000_000, "characters", id="huge"),
    ],
)
def test_refused_sources(text, cause):
    with pytest.raises(OutlineError, match=cause) as refusal:
        parse_source(text)
    assert "s3cret" not in str(refusal.value)


def test_branch_rules_agree_with_git():
    rng = random.Random(5)
    pieces = ["a", "v1", "é", "a", "b", "/", "/", ".", ".lock", "-", "@", "{", *" ~^:?*[\\\t\x7f"]
    for _ in range(200):
        name = "".join(rng.choices(pieces[: rng.choice([12, None])], k=rng.randint(0, 4)))
        command = [require("git"), "check-ref-format", f"refs/heads/{name}"]
        if subprocess.run(command).returncode == 0 and name[0] != "-" and name != "@":
            check_branch(name)
        else:
            with pytest.raises(OutlineError, match="not a valid branch"):
                check_branch(name)
