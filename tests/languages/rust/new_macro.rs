pub macro declare($name:ident) {
    struct Phantom;
    fn $name() {}
}

fn after() {}

ffi! {
    pub struct Frame {
        pub size: call(u32,
    }

    pub fn walk() {}
}

bitflags! {
    pub struct Mode: u32 {
        const READ = 1;
    }
}
