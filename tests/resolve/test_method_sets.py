"""Go's types implement an interface by having its methods."""

import pytest

from outline import Repo
from tests.support import write_files

SOURCE = """\
package shop

import (
	"io"
	"net/http"
	"os"
	"testing"
)

type Store interface {
	Get(key string) (int, error)
	io.Closer
}

type Disk struct{}
type Cached struct{ *Disk }
type Copy Disk
type Unclosed struct{}
type OtherKey struct{}
type Wrapped struct{ io.Reader }
type Failure string
type Route func()

func (d *Disk) Get(key string) (n int, err error) { return }
func (d *Disk) Close() error { return nil }
func (d *Disk) Read(into []byte) (int, error) { return 0, nil }
func (Unclosed) Get(string) (int, error) { return 0, nil }
func (OtherKey) Get(key int) (int, error) { return 0, nil }
func (OtherKey) Close() error { return nil }
func (Failure) Error() string { return "" }
func (Route) ServeHTTP(http.ResponseWriter, *http.Request) {}

func byStore(s Store) { s.Get(""); s.Close() }
func byReader(r io.Reader) { r.Read(nil) }
func byFile(f *os.File) { f.Read(nil) }
func byError(err error) { err.Error() }
func byResult() { _, err := os.Open(""); err.Error() }
func byTest(t *testing.T) { t.Error("") }
"""


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    with Repo(write_files(tmp_path_factory.mktemp("shop"), {"shop.go": SOURCE})) as repo:
        yield repo


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("Store", ["Disk", "Cached"]),
        ("Store.Get", ["Disk.Get"]),
        ("Disk", ["Cached"]),
        ("io.Reader", ["Disk", "Cached", "Wrapped"]),
        ("io.ReadCloser", ["Disk", "Cached"]),
        ("io.Reader.Read", ["Disk.Read"]),
        ("error", ["Failure"]),
        ("http.Handler", ["Route"]),
    ],
)
def test_impls(repo, target, expected):
    assert [each.qualified for each in repo.impls(target).results] == expected


@pytest.mark.parametrize(
    ("target", "callers"),
    [
        ("Disk.Get", ["byStore"]),
        ("Disk.Close", ["byStore"]),
        ("Disk.Read", ["byReader"]),
        ("Failure.Error", ["byError", "byResult"]),
        ("Unclosed.Get", []),
        ("OtherKey.Close", []),
    ],
)
def test_dispatch(repo, target, callers):
    lines = SOURCE.split("\n")
    found = [
        (lines[use.line - 1].split()[1].partition("(")[0], use.certainty)
        for use in repo.refs(target).results
    ]
    assert found == [(caller, "dispatch") for caller in callers]
