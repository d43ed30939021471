//! Writes a hint's example with the user's own values in place of the stock ones.

use super::Advice;
use super::terms::has;
use super::values::{Class, Value};
use crate::syntax::ast::{Body, Puzzle, Shape};
use crate::words::in_quotes;

/// A row's template, if the line or its puzzle has just one value for each `<placeholder>`.
///
/// `values` are those of the line, and `text` is that of the whole file.
pub(super) fn filled(
    template: &str,
    advice: &Advice,
    values: &[Value],
    puzzle: Option<&Puzzle>,
    text: &str,
) -> Option<String> {
    let value =
        |class| only(values.iter().filter(|it| it.class == class).map(|it| it.text.clone()));
    let bodies = || puzzle.into_iter().flat_map(|it| &it.statements).map(|it| &it.body);
    let words = || advice.said.split([' ', '"', '=']);
    let own = |placeholder: &str| match placeholder {
        "number" => value(Class::Number),
        "label" => value(Class::Label),
        "size" => value(Class::Size),
        "name" => advice.said.strip_prefix("piece ")?.split(' ').next().map(String::from),
        "title" => advice.said.split('"').nth(1).map(in_quotes),
        "duration" => duration(&advice.said, &value(Class::Number)?),
        "kind" => Some(advice.kind?.name().into()),
        "grid" => bodies().find_map(|body| match body {
            Body::Grid(Shape::Size(size)) if size.extents.len() == 2 => {
                Some(text[size.span.range()].into())
            }
            _ => None,
        }),
        "pieces" => {
            let lists = bodies()
                .filter_map(|it| if let Body::Pieces(items) = it { Some(items) } else { None });
            only(lists.flatten().map(|item| text[item.name.span.to(item.span).range()].into()))
        }
        ending => only(words().filter(|word| word.ends_with(ending)).map(String::from)),
    };
    let parts = template.split(['<', '>']).enumerate();
    parts.map(|(index, part)| if index % 2 == 0 { Some(part.into()) } else { own(part) }).collect()
}

fn only(mut values: impl Iterator<Item = String>) -> Option<String> {
    values.next().filter(|_| values.next().is_none())
}

/// A number of a line with the unit that follows it, as `--timeout` takes them.
fn duration(line: &str, number: &str) -> Option<String> {
    let unit = Some(line.split_once(number)?.1.trim()).filter(|it| !it.is_empty()).unwrap_or("s");
    let units = [
        ("s", "s sec secs second seconds"),
        ("ms", "ms"),
        ("m", "m min mins minute minutes"),
        ("h", "h hour hours"),
    ];
    Some(format!("{number}{}", units.iter().find(|it| has(it.1, unit))?.0))
}
