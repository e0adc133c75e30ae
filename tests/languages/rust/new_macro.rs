pub macro declare($name:ident) {
    struct Phantom;
    fn $name() {}
}

fn after() {}
