//! Reads a list of pieces as people say it: `two L trominoes and unlimited 2x2 squares`.

use super::terms::{has, spelt_number, terms};
use super::topic::is_known;
use super::values::{has_unit, size};
use crate::model::tile::{Motion, catalog};
use crate::syntax::draft::Surroundings;
use crate::syntax::grammar::{Rule, matched};
use crate::words::word_ranges;

/// Words that say nothing here, and those for any number of copies.
const FILLERS: &str = "a an all the of each copy copies set sets piece pieces tile tiles shaped \
    shape shapes standard free number amount supply times as needed with once only use box";
pub(crate) const BLOCKS: &str =
    "block blocks brick bricks rectangle rectangles square squares cube cubes bar bars boxes";
const UNLIMITED: &str = "any unlimited infinite inf many repeat repeated reuse reusable multiple";

/// The other names of a set whose pieces have letters, and what follows the letter in their names.
const FAMILIES: &[(&str, &str, &str)] = &[
    ("trominoes", "tromino trominos triomino triominoes triominos", "3"),
    ("tetrominoes", "tetromino tetrominos tetris tetracube", "4"),
    ("pentominoes", "pentomino pentominos pentacube pentacubes", ""),
];
const LETTERS: &[(&str, &str)] = &[
    ("I", "straight line long"),
    ("L", "corner bent"),
    ("O", "square"),
    ("S", "skew"),
    ("X", "cross plus"),
];

const LOZENGE: &str = "polyiamonds 2";

pub(crate) struct List {
    /// As a spec writes it.
    pub text: String,
    /// Whether only marks and the order were changed, and no word was interpreted.
    pub is_literal: bool,
    /// Whether it has a name that is surely a piece's, or is not a word of any statement.
    pub names_a_piece: bool,
}

pub(crate) fn read(text: &str) -> Option<List> {
    let mut list = List { text: String::new(), is_literal: true, names_a_piece: false };
    let text = text.replace(['[', ']'], " ").replace(" and ", ",").replace(" + ", ",");
    if let Some(text) = members(&text) {
        return Some(List { text, is_literal: false, names_a_piece: true });
    }
    let items: Option<Vec<String>> = text.split(',').map(|it| item(it.trim(), &mut list)).collect();
    let mut items = items?;
    // In `any 1x1, 2x2`, the first word is for all.
    if items[0].starts_with("any box ") && items[1..].iter().all(|it| it.starts_with("box ")) {
        list.is_literal &= items.len() == 1;
        items[1..].iter_mut().for_each(|item| item.insert_str(0, "any "));
    }
    let text = items.join(", ");
    // Nobody tiles a board with one piece, once.
    let is_lone = !list.is_literal && (catalog::piece(&text).is_some() || text == LOZENGE);
    Some(List { text: if is_lone { format!("any {text}") } else { text }, ..list })
}

/// Several letters with one name for their set: `P, U, V from pentominoes` or `tetrominoes L, T`.
fn members(text: &str) -> Option<String> {
    let words = text.split([' ', ',', ':', '(', ')']).filter(|word| !word.is_empty());
    let is_link = |word: &&str| has("of from among in out", word);
    let (sets, letters): (Vec<&str>, Vec<&str>) = words
        .clone()
        .filter(|word| !is_link(word) && !has(FILLERS, word))
        .partition(|word| family(word).is_some());
    let &[set] = &sets[..] else { return None };
    // In `pentominoes, X`, the set is an item of its own.
    let part = text.split(',').find(|part| part.contains(set))?;
    let is_shared = part.split([' ', ':', '(', ')']).any(|word| letters.contains(&word));
    let is_chosen = words.clone().any(|word| is_link(&word)) || words.clone().next() == Some(set);
    if !is_shared || !set.ends_with('s') || letters.len() < 2 && !is_chosen {
        return None;
    }
    let member = |letter: &&str| {
        let name = letter.to_uppercase() + family(set)?.2;
        let is_member = letter.len() == 1 && catalog::piece(&name).is_some();
        is_member.then(|| if is_chosen && letters.len() > 1 { name } else { format!("any {name}") })
    };
    Some(letters.iter().map(member).collect::<Option<Vec<_>>>()?.join(", "))
}

fn family(word: &str) -> Option<&'static (&'static str, &'static str, &'static str)> {
    FAMILIES.iter().find(|it| has(it.0, word) || has(it.1, word))
}

fn item(text: &str, list: &mut List) -> Option<String> {
    let (text, mut motion) = stated_motion(text);
    list.is_literal &= motion.is_none();
    let cuts = [" except ", " without ", " excluding ", " but ", " minus "];
    let (text, except) = cuts.iter().find_map(|cut| text.split_once(cut)).unwrap_or((text, ""));
    let (mut copies, mut block, mut names) = (None, None, Vec::new());
    let spaced = text.replace(['(', ')', ':', '=', '"'], " ").replace("one sided", "one-sided");
    let spaced = spaced
        .replace("at most one ", "0..1 ")
        .replace("at most ", "0..")
        .replace("up to ", "0..")
        .replace("optional ", "0..1 ");
    list.is_literal &= spaced.matches("..").count() == text.matches("..").count();
    let mut rest = spaced.trim();
    while !rest.is_empty() {
        let word = rest.split_whitespace().next()?;
        let sized = size(rest, &Surroundings::default());
        let length = sized.as_ref().map_or(word.len(), |it| it.1);
        let count = word.trim_matches(['x', '×', '*']);
        let is_literal = if let Some((usual, _)) = sized {
            let written = &rest[..length];
            let is_readable = matched(Rule::size, written) == length;
            let is_first =
                block.replace(if is_readable { written.into() } else { usual }).is_none();
            is_first.then_some(!has_unit(written))?
        } else if count.is_empty() {
            true
        } else if matched(Rule::copies, count) == count.len() {
            copies.replace(count.to_owned()).is_none().then_some(true)?
        } else if let Some(number) = spelt_number(word) {
            copies.replace(number.to_string()).is_none().then_some(false)?
        } else if has(UNLIMITED, word) {
            copies = Some("any".into());
            false
        } else if has("one-sided fixed", word) {
            motion.replace(word).is_none()
        } else if has(FILLERS, word) {
            word == "box"
        } else {
            names.push(word);
            true
        };
        list.is_literal &= is_literal;
        rest = rest[length..].trim_start();
    }
    let name = match (block, &names[..]) {
        (Some(size), _) => {
            (list.is_literal, list.names_a_piece) = (list.is_literal && names.is_empty(), true);
            names
                .iter()
                .all(|name| has(BLOCKS, name) || name.starts_with("domino"))
                .then_some(())?;
            copies = copies.or(names.iter().any(|it| it.ends_with('s')).then(|| "any".into()));
            format!("box {size}")
        }
        (None, &[name]) if catalog::piece(name).is_some() || catalog::set(name).is_some() => {
            list.names_a_piece = true;
            name.into()
        }
        (None, _) if let Some(name) = built_in(&names.join(" ")) => {
            (list.is_literal, list.names_a_piece) = (false, true);
            let is_plural = names.iter().any(|name| name.ends_with("os") || name.ends_with("oes"));
            copies =
                copies.or((is_plural && catalog::piece(&name).is_some()).then(|| "any".into()));
            name
        }
        (None, &[name]) if matched(Rule::item, name) == name.len() => {
            list.names_a_piece |= !is_known(name) && text.len() > name.len() && copies.is_some();
            name.into()
        }
        _ => return None,
    };
    // `all 12 pentominoes` are one set, and `polyominoes 5` has no copies.
    let name = match catalog::set(&name) {
        Some((_, catalog::Named::Set(set))) => {
            let size = set.members(Motion::Free, 40).map(|members| members.len().to_string());
            list.is_literal &= copies.take_if(|copies| Some(&*copies) == size.as_ref()).is_none();
            name
        }
        Some(_) => format!("{name} {}", copies.take().filter(|copies| copies != "any")?),
        None => name,
    };
    // The game never turns a piece over, so it has seven.
    if name == "tetrominoes" && names.iter().any(|name| has("tetris", name)) {
        motion = motion.or(Some("one-sided"));
    }
    let except = (!except.is_empty()).then(|| format!("except {except}"));
    list.is_literal &= except.is_none();
    let parts = [copies, motion.map(String::from), Some(name), except];
    Some(Vec::from_iter(parts.into_iter().flatten()).join(" "))
}

/// An item without a closing `no flipping` or the like, and the keyword for that.
fn stated_motion(text: &str) -> (&str, Option<&str>) {
    let negation =
        word_ranges(text).find(|word| terms(text[word.clone()].trim_matches('(')) == ["no"]);
    let Some((item, rule)) = negation.map(|word| text.split_at(word.start)) else {
        return (text, None);
    };
    let says = |words| terms(words).iter().any(|term| terms(rule).contains(term));
    match () {
        _ if says("rotate") => (item, Some("fixed")),
        _ if says("flip reflect mirror") => (item, Some("one-sided")),
        _ => (text, None),
    }
}

/// The built-in piece or set that goes by another name, such as `T tetromino` or `dominoes`.
fn built_in(name: &str) -> Option<String> {
    let words = name.split([' ', '-', '_']).filter(|word| !has(FILLERS, word));
    let words = Vec::from_iter(words.filter(|word| !has("cube cubes", word)));
    let is_there = |name: &String| catalog::piece(name).is_some() || catalog::set(name).is_some();

    let letter = |word: &str| match LETTERS.iter().find(|it| has(it.1, word)) {
        Some(&(letter, _)) => letter.into(),
        None => word.to_uppercase(),
    };
    match words[..] {
        [word] if let Some(family) = family(word) => Some(family.0.into()),
        [word] if has("lozenge lozenges rhombus rhombi", word) => Some(LOZENGE.into()),
        [word] => {
            let word = word.to_lowercase();
            let singular = word.trim_end_matches('s').trim_end_matches('e');
            [singular.into(), format!("{singular}es"), letter(singular)].into_iter().find(is_there)
        }
        [one, other] => [(one, other), (other, one)]
            .into_iter()
            .find_map(|(shape, set)| Some(letter(shape) + family(set)?.2).filter(is_there)),
        _ => None,
    }
}
