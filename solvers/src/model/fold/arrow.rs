//! Labels that are one mark, which points as it is drawn.

/// Each set turns clockwise, a quarter at a time.
const SETS: [[&str; 4]; 20] = [
    ["↑", "→", "↓", "←"],
    ["↗", "↘", "↙", "↖"],
    ["⬆", "➡", "⬇", "⬅"],
    ["⬈", "⬊", "⬋", "⬉"],
    ["⇑", "⇒", "⇓", "⇐"],
    ["⇗", "⇘", "⇙", "⇖"],
    ["⇧", "⇨", "⇩", "⇦"],
    ["⇡", "⇢", "⇣", "⇠"],
    ["⇈", "⇉", "⇊", "⇇"],
    ["↥", "↦", "↧", "↤"],
    ["⭡", "⭢", "⭣", "⭠"],
    ["🡑", "🡒", "🡓", "🡐"],
    ["🡩", "🡪", "🡫", "🡨"],
    ["🡱", "🡲", "🡳", "🡰"],
    ["🡹", "🡺", "🡻", "🡸"],
    ["▲", "▶", "▼", "◀"],
    ["△", "▷", "▽", "◁"],
    ["▴", "▸", "▾", "◂"],
    ["◥", "◢", "◣", "◤"],
    ["👆", "👉", "👇", "👈"],
];

/// One of a set of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    set: usize,
    quarters: usize,
}

impl Arrow {
    pub fn of(label: &str) -> Option<Self> {
        let label = match label.trim_end_matches(['\u{fe0e}', '\u{fe0f}']) {
            "⮕" => "➡",
            "►" => "▶",
            "◄" => "◀",
            label => label,
        };
        let mut sets = SETS.iter().enumerate();
        sets.find_map(|(set, all)| {
            Some(Self { set, quarters: all.iter().position(|&it| it == label)? })
        })
    }

    /// The label that it becomes, so many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> &'static str {
        SETS[self.set][(self.quarters + quarters) % 4]
    }
}

/// Whether two labels are the same, or the same arrow turned.
pub fn is_same_mark(one: &str, other: &str) -> bool {
    one == other || Arrow::of(one).zip(Arrow::of(other)).is_some_and(|(a, b)| a.set == b.set)
}
