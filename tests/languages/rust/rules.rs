//! A crate.
use std::fmt;

/// A bag.
#[derive(Debug)]
pub struct Bag<T> {
    #[serde(skip)]
    pub items: Vec<T>,
}

pub struct Id(pub u32);

enum Event {
    Moved { x: i32 },
    Key(char),
    Quit = 3,
}

pub unsafe auto trait Marker {}

impl<'a, T> fmt::Debug for &'a mut crate::Bag<T>
where
    T: Clone,
{
    type Output = T;
    const SIZE: usize = 1;

    #[inline]
    /// Documented below its attribute.
    fn fmt(&self) -> fmt::Result {
        static CALLS: u8 = 0;
        let local = quote! { struct Phantom; };
    }
}

impl dyn Marker + Send {}

extern "C" {
    fn abs(n: i32) -> i32;
}

macro_rules! make {
    () => { fn phantom() {} };
}

cfg_if! {
    if #[cfg(unix)] {
        fn on_unix() {}
    } else {
        fn elsewhere() {}
    }
}

lazy_static! {
    static ref NAMES: Vec<u8> = vec![];
}

mod other;
