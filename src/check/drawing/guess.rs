//! Guesses the roles of unknown symbols, from how they look and how often they stand.
//!
//! A guess that runs and means something else is worse than none, so an unclear symbol gives two
//! guesses or none.

use std::cmp::Reverse;

use super::doubts::Basis;
use super::unknown::Unknown;
use crate::check::role::Role;

use crate::picture::Symbol;
use crate::solve::sorting::sort_by_key;

const WALLS: &[&str] = &[
    "#", "x", "@", "w", "wall", "%", "~", "+", "-", "|", "█", "■", "⬛", "🟥", "-1", "-9999",
    "nan", "na",
];
const SPACES: &[&str] = &["_", "o", "·", "□", "⬜", "░", "open", "floor", "free", "empty", "false"];
const SOURCES: &[&str] = &["s", "start", "source", "a", "@", "^", "p", "f", "fire", "🔥"];
const TARGETS: &[&str] = &["e", "end", "exit", "g", "goal", "t", "target", "b", "x", "$", "d"];

/// A source or a target stands on at most one cell in so many, or once.
const RARE: usize = 8;
/// More unclear symbols than these are labels, and all alike.
const MOST_UNCLEAR: usize = 3;

/// Whether a symbol is one that people draw empty space with.
pub(super) fn looks_empty(symbol: &str) -> bool {
    SPACES.contains(&&*symbol.to_lowercase())
}

/// The symbols with a default role that a symbol is easily typed for.
pub(super) fn look_alikes(symbol: &str) -> &'static [&'static str] {
    match symbol {
        "O" | "о" | "ο" => &["0", "o"],
        "l" | "I" => &["1"],
        "0.0" | "0,0" | "0.00" | "0,00" => &["0"],
        "1.0" | "1,0" | "1.00" | "1,00" => &["1"],
        "2.0" | "2,0" | "2.00" | "2,00" => &["2"],
        "·" | "…" | "．" => &["."],
        _ => &[],
    }
}

/// A role for each of some symbols.
pub(super) type Guess<'a> = Vec<(&'a str, Role)>;

impl<'a> Unknown<'a> {
    fn is_drawn(&self, role: Role) -> bool {
        self.roles.contains(&Some(role))
    }

    /// The likely legends, each with every symbol whose role no statement gives.
    pub(super) fn guesses(&self) -> Vec<Guess<'a>> {
        let is_map = self.legend.roles.has(Role::Target);
        let symbols = self.reading.symbols.all();
        let cells = symbols.iter().map(|symbol| symbol.count).sum();
        let singles = self.symbols().filter(|symbol| symbol.count == 1).count();
        let are_labels = !is_map && singles > 3;
        let likely = self.symbols().map(|it| Some((it, self.likely(it, cells, are_labels)?)));
        let Some(likely) = likely.collect::<Option<Vec<(&Symbol, [Role; 2])>>>() else {
            return Vec::new();
        };
        let having = |role| likely.iter().filter(move |(_, roles)| roles[0] == role);
        // A person and a fire both look like a source.
        if having(Role::Source).count() > 1 || having(Role::Target).count() > 1 {
            return Vec::new();
        }
        // Among a calendar's days, `1` is one more.
        let is_label = |symbol: &Symbol| {
            let is_in_run =
                || self.symbols().any(|it| &*it.text == "2" && symbol.count <= 2 * it.count);
            are_labels
                && symbol.text.contains(char::is_numeric)
                && (symbol.count == 1 || is_in_run())
        };
        let usual = (0..symbols.len())
            .filter(|&index| self.bases[index] == Basis::Default)
            .filter_map(|index| {
                let symbol = &symbols[index];
                Some((
                    &*symbol.text,
                    if is_label(symbol) { Role::Open } else { self.roles[index]? },
                ))
            });
        let guess = |choice: usize| -> Guess<'a> {
            usual
                .clone()
                .chain(likely.iter().map(|(it, roles)| (&*it.text, roles[choice])))
                .collect()
        };
        let first = guess(0);
        let with = |changes: &[(&str, Role)]| -> Guess<'a> {
            let role = |text| changes.iter().find(|change| change.0 == text).map(|change| change.1);
            first.iter().map(|&(text, old)| (text, role(text).unwrap_or(old))).collect()
        };
        let unclear = likely.iter().filter(|(_, roles)| roles[0] != roles[1]).count();
        let mut walls = Vec::from_iter(having(Role::Wall).map(|&(symbol, _)| symbol));
        sort_by_key(&mut walls, |symbol| (!symbol.is_blank(), Reverse(symbol.count)));
        match walls[..] {
            _ if (1..=MOST_UNCLEAR).contains(&unclear) => vec![first.clone(), guess(1)],
            // One of them must be the floor.
            [_, ..] if !self.is_drawn(Role::Open) && having(Role::Open).count() == 0 => {
                walls.iter().take(2).map(|floor| with(&[(&floor.text, Role::Open)])).collect()
            }
            // A board may be drawn as a piece is: in one symbol, with dots for its holes.
            [wall] if !is_map && symbols.len() == 2 && first[0].0 == "." && !wall.is_blank() => {
                vec![first.clone(), with(&[(&wall.text, Role::Open), (".", Role::Wall)])]
            }
            _ => vec![first.clone()],
        }
    }

    /// The likeliest role of a symbol and the next, which is the same if there is no doubt.
    fn likely(&self, symbol: &Symbol, cells: usize, are_labels: bool) -> Option<[Role; 2]> {
        let roles = self.legend.roles;
        let (text, is_rare) =
            (&*symbol.text.to_lowercase(), symbol.count == 1 || symbol.count * RARE <= cells);
        let may_be_target = is_rare && roles.has(Role::Target);
        let may_be_source =
            may_be_target && !self.is_drawn(Role::Source) && !self.is_drawn(Role::Candidate);
        let alike = look_alikes(&symbol.text).iter().find_map(|alike| self.legend.default(alike));
        let role = match roles.usual(&symbol.text) {
            Some(Role::Open) if !self.is_drawn(Role::Wall) => Role::Wall,
            Some(Role::Wall) if !self.is_drawn(Role::Open) => Role::Open,
            Some(role) => role,
            None if text == " " || roles.is_net && looks_empty(text) => Role::Wall,
            None if roles.is_net || are_labels && text.contains(char::is_alphanumeric) => {
                Role::Open
            }
            None if let Some(role) = alike => role,
            None if matches!(text, "grey" | "clear" | "true") => {
                return Some([Role::Wall, Role::Open]);
            }
            // A mask may mark the walls or the open cells.
            None if text == "false" => return Some([Role::Open, Role::Wall]),
            None if may_be_source && SOURCES.contains(&text) => Role::Source,
            None if may_be_target && text == "x" && symbol.count == 1 => {
                return Some(match self.is_drawn(Role::Wall) {
                    true => [Role::Target, Role::Wall],
                    false => [Role::Wall, Role::Target],
                });
            }
            None if may_be_target && text != "x" && TARGETS.contains(&text) => Role::Target,
            None if looks_empty(text) => Role::Open,
            None if WALLS.contains(&text) => Role::Wall,
            // On a map, a rare symbol marks something, and it could be anything.
            None if may_be_target => return None,
            None if text.contains(char::is_alphanumeric) => return Some([Role::Open, Role::Wall]),
            None => return Some([Role::Wall, Role::Open]),
        };
        Some([role; 2])
    }
}
