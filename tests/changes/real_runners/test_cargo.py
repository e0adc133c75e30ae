from tests.support import require


def manifest(name, rest=""):
    return f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n{rest}'


USES_TAX = '[dependencies]\ntax = { path = "../tax" }\n'
PROJECT = {
    "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n',
    "crates/tax/Cargo.toml": manifest("tax", "[features]\nextra = []\nmore = []\n"),
    "crates/tax/src/lib.rs": """\
use std::io::Write;
mod zones;
mod tables;
#[cfg(feature = "more")]
mod more;
pub fn rate(label: &str) {
    let file = std::fs::OpenOptions::new().append(true).open(std::env::var("RAN").unwrap());
    file.unwrap().write_all(format!("{label}\\n").as_bytes()).unwrap();
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn low() { rate("a") }
    #[test]
    fn other() { panic!() }
    mod r#type {
        #[test]
        fn r#match() { crate::rate("b") }
    }
    #[cfg(feature = "extra")]
    #[test]
    fn gated() { rate("c") }
}
""",
    "crates/tax/src/zones.rs": '#[test]\nfn north() { crate::rate("d") }\n',
    "crates/tax/src/tables.rs": """\
#[cfg(test)]
mod tests {
    macro_rules! check {
        ($name:ident, $label:expr) => {
            #[test]
            fn $name() { crate::rate($label) }
        };
    }
    check!(by_a_macro, "l");
}
""",
    "crates/tax/src/more.rs": '#[test]\nfn in_a_gated_module() { crate::rate("e") }\n',
    "crates/tax/tests/single-file.rs": '#[test]\nfn single() { tax::rate("f") }\nmod common;\n',
    "crates/tax/tests/common/mod.rs": '#[test]\nfn shared() { tax::rate("g") }\n',
    "crates/tax/tests/suite/main.rs": "mod part;\n",
    "crates/tax/tests/suite/part.rs": '#[test]\nfn in_part() { tax::rate("h") }\n',
    "crates/tax/examples/demo.rs": 'fn main() {}\n#[test]\nfn in_demo() { tax::rate("i") }\n',
    "crates/cli/Cargo.toml": manifest(
        "cli",
        f'autotests = false\n{USES_TAX}[[bin]]\nname = "shop"\npath = "core/start.rs"\n'
        '[[test]]\nname = "integration"\npath = "tests/all.rs"\n',
    ),
    "crates/cli/core/start.rs": 'fn main() {}\n#[test]\nfn in_program() { tax::rate("j") }\n',
    "crates/cli/tests/all.rs": "mod bills;\n",
    "crates/cli/tests/bills.rs": '#[test]\nfn bill() { tax::rate("k") }\n',
}


def test_cargo(ran, monkeypatch):
    require("cargo")
    monkeypatch.setenv("CARGO_NET_OFFLINE", "true")
    assert ran(PROJECT) == ran(PROJECT, files=True) == "a b c d e f g h i j k l"
