use crate::store::{Bag, Id as Key};
mod util;

impl Weigh for Bag<u8> {
    fn grams(&self) -> Mass {
        println!("{}", describe(self));
        Mass::new(self.items.len())
    }
}
