//! Guesses the roles of unknown symbols, from how they look and how often they stand.
//!
//! A guess that runs and means something else is worse than none, so an unclear symbol gives two
//! guesses or none.

use std::cmp::Reverse;

use super::doubts::Basis;
use super::unknown::Unknown;
use crate::check::legend::Roles;
use crate::picture::Symbol;
use crate::solve::sorting::sort_by_key;

const WALLS: &[&str] = &[
    "#", "x", "@", "w", "wall", "%", "~", "+", "-", "|", "█", "■", "⬛", "🟥", "true", "-1",
    "-9999", "nan", "na",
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
pub(super) type Guess<'a, R> = Vec<(&'a str, R)>;

impl<'a, R: Copy + PartialEq> Unknown<'a, R> {
    pub(super) fn role_named(&self, name: &str) -> Option<R> {
        self.legend.roles.all.iter().find(|role| role.1 == name).map(|role| role.0)
    }

    fn is_drawn(&self, role: R) -> bool {
        self.roles.contains(&Some(role))
    }

    /// The likely legends, each with every symbol whose role no statement gives.
    pub(super) fn guesses(&self) -> Vec<Guess<'a, R>> {
        let Roles { absent, present, .. } = *self.legend.roles;
        let symbols = self.reading.symbols.all();
        let cells = symbols.iter().map(|symbol| symbol.count).sum();
        let singles = self.symbols().filter(|symbol| symbol.count == 1).count();
        let are_labels = self.role_named("target").is_none() && singles > 3;
        let likely = self.symbols().map(|it| Some((it, self.likely(it, cells, are_labels)?)));
        let Some(likely) = likely.collect::<Option<Vec<(&Symbol, [R; 2])>>>() else {
            return Vec::new();
        };
        let having = |role| likely.iter().filter(move |(_, roles)| Some(roles[0]) == role);
        // A person and a fire both look like a source.
        if ["source", "target"].iter().any(|name| having(self.role_named(name)).count() > 1) {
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
                Some((&*symbol.text, if is_label(symbol) { present } else { self.roles[index]? }))
            });
        let guess = |choice: usize| -> Guess<'a, R> {
            usual
                .clone()
                .chain(likely.iter().map(|(it, roles)| (&*it.text, roles[choice])))
                .collect()
        };
        let first = guess(0);
        let with = |changes: &[(&str, R)]| -> Guess<'a, R> {
            let role = |text| changes.iter().find(|change| change.0 == text).map(|change| change.1);
            first.iter().map(|&(text, old)| (text, role(text).unwrap_or(old))).collect()
        };
        let unclear = likely.iter().filter(|(_, roles)| roles[0] != roles[1]).count();
        let mut walls = Vec::from_iter(having(Some(absent)).map(|&(symbol, _)| symbol));
        sort_by_key(&mut walls, |symbol| (&*symbol.text != " ", Reverse(symbol.count)));
        match walls[..] {
            _ if (1..=MOST_UNCLEAR).contains(&unclear) => vec![first.clone(), guess(1)],
            // One of them must be the floor.
            [_, ..] if !self.is_drawn(present) && having(Some(present)).count() == 0 => {
                walls.iter().take(2).map(|floor| with(&[(&floor.text, present)])).collect()
            }
            // A board may be drawn as a piece is: in one symbol, with dots for its holes.
            [wall]
                if self.role_named("target").is_none()
                    && symbols.len() == 2
                    && first[0].0 == "."
                    && &*wall.text != " " =>
            {
                vec![first.clone(), with(&[(&wall.text, present), (".", absent)])]
            }
            _ => vec![first.clone()],
        }
    }

    /// The likeliest role of a symbol and the next, which is the same if there is no doubt.
    fn likely(&self, symbol: &Symbol, cells: usize, are_labels: bool) -> Option<[R; 2]> {
        let Roles { absent, present, fallback, all, .. } = *self.legend.roles;
        let (text, is_rare) =
            (&*symbol.text.to_lowercase(), symbol.count == 1 || symbol.count * RARE <= cells);
        let has_start = ["source", "candidate"]
            .iter()
            .filter_map(|name| self.role_named(name))
            .any(|it| self.is_drawn(it));
        let source = self.role_named("source").filter(|_| is_rare && !has_start);
        let target = self.role_named("target").filter(|_| is_rare);
        let alike = look_alikes(&symbol.text).iter().find_map(|alike| self.legend.default(alike));
        let role = match all.iter().find(|role| role.2.contains(&&*symbol.text)).map(|role| role.0)
        {
            Some(role) if role == present && !self.is_drawn(absent) => absent,
            Some(role) if role == absent && !self.is_drawn(present) => present,
            Some(role) => role,
            None if text == " " || fallback.is_some() && looks_empty(text) => absent,
            None if fallback.is_some() || are_labels && text.contains(char::is_alphanumeric) => {
                present
            }
            None if let Some(role) = alike => role,
            None if matches!(text, "grey" | "clear") => return Some([absent, present]),
            None if let Some(source) = source.filter(|_| SOURCES.contains(&text)) => source,
            None if let Some(target) = target.filter(|_| text == "x" && symbol.count == 1) => {
                return Some(if self.is_drawn(absent) {
                    [target, absent]
                } else {
                    [absent, target]
                });
            }
            None if let Some(target) =
                target.filter(|_| text != "x" && TARGETS.contains(&text)) =>
            {
                target
            }
            None if looks_empty(text) => present,
            None if WALLS.contains(&text) => absent,
            // On a map, a rare symbol marks something, and it could be anything.
            None if target.is_some() => return None,
            None if text.contains(char::is_alphanumeric) => return Some([present, absent]),
            None => return Some([absent, present]),
        };
        Some([role; 2])
    }
}
