import pytest

from outline.index.imports import ImportMatcher, path_keys
from outline.syntax.facts import Import

PATHS = """
src/shop/__init__.py src/shop/cart.py src/shop/json.py src/shop/db/__init__.py src/shop/db/query.py
tests/test_cart.py tools/run.py tools/helper.py
web/app.ts web/goal.ts web/goal.test.ts web/ui/index.tsx web/ui/button.tsx web/types.d.ts web/a.css
cmd/main.go pkg/store/a.go pkg/store/b.go pkg/http/c.go
crate/src/lib.rs crate/src/walk.rs crate/src/net/mod.rs crate/src/net/tcp.rs
core/src/main/java/org/shop/Cart.java core/src/main/java/org/shop/Item.java app/Main.java
include/linux/fs.h kernel/fork.c kernel/local.h other/local.h
lib/my_app/user_token.ex lib/my_app.ex php/boot.php
lib/shop/order.rb spec/order_spec.rb php/Util/Clock.php php/Main.php
""".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("importer", "module", "names", "expected"),
    [
        ("tests/test_cart.py", "shop.cart", "Cart", "src/shop/cart.py"),
        ("tests/test_cart.py", "shop.db", "query", "src/shop/db/__init__.py src/shop/db/query.py"),
        ("src/shop/db/query.py", "..cart", "", "src/shop/cart.py"),
        ("src/shop/cart.py", ".", "json", "src/shop/__init__.py src/shop/json.py"),
        ("src/shop/cart.py", "json", "", ""),
        ("src/shop/cart.py", "os.path", "", ""),
        ("tools/run.py", "helper", "", "tools/helper.py"),
        ("web/app.ts", "./goal", "", "web/goal.ts"),
        ("web/app.ts", "./goal.js", "", "web/goal.ts"),
        ("web/app.ts", "./ui", "", "web/ui/index.tsx"),
        ("web/app.ts", "./types", "", "web/types.d.ts"),
        ("web/app.ts", "./a.css", "", "web/a.css"),
        ("web/app.ts", "@/ui/button", "", "web/ui/button.tsx"),
        ("web/ui/button.tsx", "../goal", "", "web/goal.ts"),
        ("web/ui/button.tsx", "../../../outside", "", ""),
        ("web/app.ts", "react", "", ""),
        ("cmd/main.go", "example.org/shop/pkg/store", "", "pkg/store/a.go pkg/store/b.go"),
        ("cmd/main.go", "net/http", "", ""),
        ("crate/src/net/tcp.rs", "crate::walk", "Walker", "crate/src/walk.rs"),
        ("crate/src/walk.rs", "crate::net::tcp::Stream", "", "crate/src/net/tcp.rs"),
        ("crate/src/walk.rs", "crate::net", "", "crate/src/net/mod.rs"),
        ("crate/src/net/tcp.rs", "super", "", "crate/src/net/mod.rs"),
        ("crate/src/net/tcp.rs", "crate", "Error", "crate/src/lib.rs"),
        ("crate/src/walk.rs", "std::net", "", ""),
        ("app/Main.java", "org.shop.Cart", "", "core/src/main/java/org/shop/Cart.java"),
        ("app/Main.java", "org.shop", "Cart", "core/src/main/java/org/shop/Cart.java"),
        ("app/Main.java", "org.shop.Cart.total", "", "core/src/main/java/org/shop/Cart.java"),
        ("kernel/fork.c", "linux/fs.h", "", "include/linux/fs.h"),
        ("kernel/fork.c", "local.h", "", "kernel/local.h"),
        ("spec/order_spec.rb", "shop/order", "", "lib/shop/order.rb"),
        ("php/Main.php", "Vendor\\Util\\Clock", "", "php/Util/Clock.php"),
        ("php/Main.php", "/boot.php", "", "php/boot.php"),
        ("lib/my_app.ex", "MyApp.UserToken", "", "lib/my_app/user_token.ex"),
        ("php/Main.php", "", "", ""),
    ],
)  # fmt: skip
def test_resolving(importer, module, names, expected):
    resolver, imported = ImportMatcher(sorted(PATHS)), Import(module, tuple(names.split()))
    assert resolver.resolve(importer, imported) == tuple(expected.split())
    for path in expected.split():
        assert resolver.reaches(importer, [imported], {path}, path_keys(path))
