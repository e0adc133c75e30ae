from tests.support import require

TAX = """\
package tax
import "os"
func rate(label string) {
    file, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_WRONLY, 0)
    file.WriteString(label + "\\n")
}
func Levy(label string) { rate(label) }
"""
PROJECT = {
    "go.work": "go 1.19\nuse (\n.\n./addon\n)\n",
    "go.mod": "module shop\ngo 1.19\n",
    "tax/tax.go": TAX,
    "tax/tax_test.go": """\
package tax
import "testing"
func TestRate(t *testing.T) { t.Run("is (low)", func(t *testing.T) { rate("a") }) }
func TestRateOther(t *testing.T) { t.Fail() }
func Test_größe(t *testing.T) { rate("b") }
func FuzzRate(f *testing.F) { f.Add(1); f.Fuzz(func(t *testing.T, n int) { rate("c") }) }
func ExampleLevy() {
    Levy("d")
    // Output:
}
""",
    "root_test.go": """\
package shop_test
import ("testing"; "shop/tax")
func TestRoot(t *testing.T) { tax.Levy("e") }
""",
    "slow/slow_test.go": """\
//go:build integration && !windows

package slow
import ("testing"; "shop/tax")
func TestSlow(t *testing.T) { tax.Levy("f") }
""",
    "addon/go.mod": "module addon\ngo 1.19\n",
    "addon/suite_test.go": """\
package addon
import ("reflect"; "testing"; "shop/tax")
type Suite struct{}
func (Suite) TestInSuite() { tax.Levy("g") }
func TestSuite(t *testing.T) { reflect.ValueOf(Suite{}).Method(0).Call(nil) }
""",
    "tax/testdata/sample_test.go": """\
package sample
import ("testing"; "shop/tax")
func TestSample(t *testing.T) { tax.Levy(notCompiled) }
""",
}


def test_go(ran, monkeypatch):
    require("go")
    monkeypatch.setenv("GOPROXY", "off")
    monkeypatch.setenv("GOFLAGS", "-count=1")
    assert ran(PROJECT) == ran(PROJECT, files=True) == "a b c d e f g"
