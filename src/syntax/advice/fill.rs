//! Writes a topic's statement with the values of the user's line.

use super::items;
use super::line::Line;
use super::terms::{has, is_among, terms};
use super::topic::{Topic, is_known};
use super::values::{Class, SIDES, Value};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::keyword::is_word;
use crate::syntax::pattern::{Holds, Part};
use crate::syntax::table::hints::Action;

pub(super) struct Filled {
    /// The statement, if the line has a value for each of its slots.
    pub text: Option<String>,
    /// The same with an example for each value that it lacks.
    pub sample: Option<String>,
    /// What each placeholder for a number became, in order.
    pub numbers: Vec<String>,
    pub used: usize,
    pub missing: usize,
    pub left: Vec<Value>,
    /// Whether the rest of the line is a list of pieces.
    pub takes_all: bool,
}

pub(super) fn fill(topic: &Topic, line: &Line<'_>) -> Filled {
    let mut filled = Filled {
        text: None,
        sample: None,
        numbers: Vec::new(),
        used: 0,
        missing: 0,
        left: line.values.clone(),
        takes_all: false,
    };
    let (mut words, mut has_all): (Vec<String>, _) = (Vec::new(), true);
    for (index, part) in topic.parts.iter().enumerate() {
        let argument = match *part {
            Part::Keyword(keyword) => {
                let is_one = words.last().is_some_and(|word| word == "1");
                words.push(if is_one { keyword.singular() } else { keyword.spelling() }.into());
                continue;
            }
            Part::Mark("\"FILE\"") => filled.take(Class::File),
            Part::Mark(mark) => {
                words.push(mark.into());
                continue;
            }
            Part::Slot(slot) if slot.holds == Holds::Item => filled.items(topic, line),
            Part::Slot(slot) if slot.holds == Holds::Name => {
                filled.take(Class::Label).or_else(|| {
                    let name = line.text.split_whitespace().nth(1).filter(|&word| is_word(word));
                    name.filter(|name| name.starts_with(char::is_alphabetic) && !is_known(name))
                        .map(String::from)
                })
            }
            Part::Slot(slot) => {
                filled.argument(slot.holds, !topic.parts[index + 1..].contains(part))
            }
        };
        *if argument.is_some() { &mut filled.used } else { &mut filled.missing } += 1;
        let argument = argument.or_else(|| filled.example(part));
        has_all &= argument.is_some();
        words.extend(argument);
    }
    let text = words.join(" ").replace(" ;", ";");
    let is_readable = |statement: &str| {
        let has_picture = line.values.iter().any(|value| value.class == Class::Picture);
        let reads =
            |tail: &str| grammar::apply(Rule::statement, &[statement, tail].concat()).is_ok();
        reads("") || has_picture && reads(" {}")
    };
    if has_all && topic.action == Action::Write && text.split("; ").all(is_readable) {
        let whole = if filled.missing == 0 { &mut filled.text } else { &mut filled.sample };
        *whole = Some(text.trim_end().into());
    }
    filled
}

impl Filled {
    /// The last slot of its kind takes all that it can.
    fn argument(&mut self, holds: Holds, is_last: bool) -> Option<String> {
        match holds {
            Holds::Size => self.size(3),
            Holds::Shape => (self.take(Class::Picture).or_else(|| self.size(2)))
                .or_else(|| Some(format!("from {}", self.take(Class::File)?))),
            // Beside a label, a number is one too: `Jan 1`.
            Holds::Cells
                if is_last && self.left.first().is_some_and(|it| it.class == Class::Label) =>
            {
                self.list(", ", |filled| filled.label().or_else(|| filled.cell()))
            }
            // The 2 of `sources 2` may be a symbol of the grid.
            Holds::Cells
                if matches!(
                    self.left[..],
                    [Value { class: Class::Number, is_drawn: true, .. }]
                ) =>
            {
                self.label()
            }
            Holds::Cells if is_last => self.list(", ", Self::cell),
            Holds::Cells => self.cell(),
            Holds::Label => self.label(),
            Holds::Symbol => self.list(" ", |filled| filled.take(Class::Label)),
            Holds::Piece => self.take(Class::Label),
            Holds::Sight => self.list(", ", |filled| {
                let is_sight = |it: &Value| has(SIDES, &it.after);
                let value = filled.left.remove(filled.left.iter().position(is_sight)?);
                Some(format!("{} {}", value.after, value.text))
            }),
            Holds::ColorPair | Holds::LegendEntry => None,
            _ => self.take(Class::Number).inspect(|number| self.numbers.push(number.clone())),
        }
    }

    fn example(&mut self, part: &Part) -> Option<String> {
        let Part::Slot(slot) = part else { return None };
        let example = match slot.holds {
            Holds::Number => self.numbers.push_mut("3".into()).as_str(),
            Holds::Size => "1 x 2 x 3",
            Holds::Cells if self.used > 0 => "(1, 1)",
            Holds::Piece if self.used > 0 => "L3",
            _ => return None,
        };
        Some(example.into())
    }

    fn items(&mut self, topic: &Topic, line: &Line<'_>) -> Option<String> {
        let is_lead_in = |word: &str| {
            line.counted.as_deref() == Some(word)
                || terms(word).iter().all(|term| topic.has_term(term))
        };
        let mut rest = line.text;
        while let Some((_, after)) = rest.split_once([' ', ':', '=']).filter(|it| is_lead_in(it.0))
        {
            rest = after;
        }
        let list = items::read(rest).filter(|list| list.names_a_piece)?;
        self.takes_all = true;
        self.left.retain(|value| value.class == Class::Picture);
        // Nobody tiles a board with one block, once.
        let is_lone = list.text.starts_with("box ") && !list.text.contains(',');
        Some(if is_lone { format!("any {}", list.text) } else { list.text })
    }

    fn take(&mut self, class: Class) -> Option<String> {
        Some(self.left.remove(self.left.iter().position(|value| value.class == class)?).text)
    }

    fn list(&mut self, separator: &str, next: fn(&mut Self) -> Option<String>) -> Option<String> {
        let entries = Vec::from_iter(std::iter::from_fn(|| next(self)));
        (!entries.is_empty()).then(|| entries.join(separator))
    }

    fn label(&mut self) -> Option<String> {
        self.take(Class::Label).or_else(|| self.take(Class::Number))
    }

    /// One number stands for all the lengths of a square or a cube.
    fn size(&mut self, lengths: usize) -> Option<String> {
        self.take(Class::Size).or_else(|| {
            let said = self.left.iter().find(|it| it.class == Class::Number)?.after.clone();
            let mut extents = match self.loose_numbers() {
                Some(extents) => extents,
                None if is_among("grid board cube size side", &said) => {
                    vec![self.take(Class::Number)?; lengths]
                }
                None => return None,
            };
            extents.swap(0, is_among("width columns", &said).into());
            Some(extents.join(" x "))
        })
    }

    fn cell(&mut self) -> Option<String> {
        (self.take(Class::Cell).or_else(|| self.take(Class::Label))).or_else(|| {
            // A parameter may stand for a label.
            let has_parameter = self.left.iter().any(|value| value.text.starts_with('$'));
            let numbers = if has_parameter { None } else { self.loose_numbers() };
            Some(format!("({})", numbers?.join(", ")))
        })
    }

    /// Three numbers if there are just so many, or else two.
    fn loose_numbers(&mut self) -> Option<Vec<String>> {
        let count = match self.left.iter().filter(|value| value.class == Class::Number).count() {
            0 | 1 => return None,
            3 => 3,
            _ => 2,
        };
        (0..count).map(|_| self.take(Class::Number)).collect()
    }
}
