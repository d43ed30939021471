/// The colour of a cell, as a number that stands for one symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color(pub u16);

impl Color {
    pub const PLAIN: Self = Self(0);

    pub fn is_plain(self) -> bool {
        self == Self::PLAIN
    }
}
