//! The fix that gives more symbols a role.

use super::Legend;
use super::range::SymbolRange;
use crate::check::role::Role;
use crate::diagnostic::Fix;
use crate::picture::Symbols;
use crate::solve::sorting::sort_by_key;
use crate::source::{Sources, Span};
use crate::syntax::Keyword;
use crate::words::{in_quotes, printable};

/// A longer list of new symbols is written as `others`, if that is still free.
pub(in crate::check) const LONGEST_LIST: usize = 12;

/// A longer legend is not spelt out in a help.
const LONGEST_SHOWN: usize = 200;

impl Legend {
    /// Lists these symbols, and leaves every other symbol of the picture the role that it has.
    pub fn adding(&self, new: &[(&str, Role)], drawn: &Symbols, sources: &Sources) -> Fix {
        let count =
            |role: Role| new.iter().filter(|&&(text, of)| of == role && text != " ").count();
        let roles = self.roles.all.iter().map(|role| role.0);
        let longest = roles.max_by_key(|&role| count(role));
        let others = longest.filter(|&role| count(role) > LONGEST_LIST && self.others.is_none());
        // Listing the role that all other symbols have would take it from them.
        let is_taken = |&role: &Role| count(role) > 0 && !self.lists(role) && self.others.is_none();
        let others = others.or(self.roles.is_net.then_some(Role::Open).filter(is_taken));
        let is_short = |role| count(role) <= LONGEST_LIST;
        let (mut fix, mut entries, mut appended) = (Vec::new(), Vec::new(), Vec::new());
        for &(role, name, defaults) in self.roles.all {
            let mut words: Vec<String> = new
                .iter()
                .filter(|&&(text, of)| {
                    of == role
                        && (others != Some(role)
                            || is_short(role)
                            || !text.chars().all(char::is_alphanumeric)
                                && self.default(text).is_some()
                            || text == " ")
                })
                .map(|&(text, _)| spelt(text))
                .chain((others == Some(role)).then(|| Keyword::Others.to_string()))
                .collect();
            let is_listed = !words.is_empty();
            let would_lose = |symbol: &&&str| {
                (is_listed || others.is_some() && symbol.chars().all(char::is_alphanumeric))
                    && drawn.index_of(symbol).is_some()
                    && self.listed(symbol).is_none()
                    && self.default(symbol).is_some()
                    && new.iter().all(|(text, _)| text != *symbol)
            };
            words.splice(0..0, defaults.iter().filter(would_lose).map(|symbol| spelt(symbol)));
            let words = words.join(" ");
            match self.listed_roles.iter().find(|entry| entry.role == role) {
                Some(entry) if words.is_empty() => entries.push(sources.slice(entry.whole).into()),
                Some(entry) => {
                    entries.push(format!("{} {words}", sources.slice(entry.whole)));
                    fix.push((entry.whole.after(), format!(" {words}")));
                }
                None if words.is_empty() => {}
                None => appended.push(format!("{name}: {words}")),
            }
        }
        entries.extend(appended.iter().cloned());
        let text = format!("{} {{ {} }}", Keyword::Legend, entries.join("; "));
        sort_by_key(&mut fix, |&(span, _)| span);
        match (self.listed_roles.last(), self.span) {
            (Some(_), _) if appended.is_empty() => {}
            (Some(last), _) => {
                let (end, between) = (last.whole.after(), sources.separator(last.whole));
                let before = fix.pop_if(|(span, _)| *span == end).map(|(_, words)| words);
                fix.push((
                    end,
                    format!("{}{between}{}", before.unwrap_or_default(), appended.join(&between)),
                ));
            }
            (None, Some(empty)) => fix.push((empty, text.clone())),
            (None, None) => {
                let start = self.grid.before();
                fix.push((start, format!("{text}{}", sources.separator(self.grid))));
            }
        }
        let message = match text.len() {
            ..=LONGEST_SHOWN => format!("write `{}`", printable(&text)),
            _ => "list them in the legend".into(),
        };
        Fix::choice(message).edits(fix.into_iter())
    }
}

/// A symbol as a legend holds it.
pub(in crate::check) fn spelt(symbol: &str) -> String {
    let is_special =
        |character: char| character.is_whitespace() || ",;:/{}$\"“”„".contains(character);
    let needs_quotes = symbol.contains(is_special)
        || Keyword::of(symbol) == Some(Keyword::Others)
        || SymbolRange::parse(symbol, Span::default()).is_some();
    if needs_quotes { in_quotes(symbol) } else { symbol.into() }
}
