//! The sides and labels of `find view`.

use super::net::{FACE, face_label};
use crate::check::board::Board;
use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::model::fold::{Arrow, Sight, is_same_mark};
use crate::syntax::ast;

pub(super) fn sights(
    scope: &mut Scope<'_>,
    net: &Board,
    written: &[ast::Sight],
) -> Option<Vec<Sight>> {
    scope.each(written, |scope, sight| {
        let side = sight.side;
        let first = written.iter().find(|first| first.side == sight.side)?;
        if first.span != sight.span {
            let finding = Finding::new(
                Code::DuplicateName,
                format!("this view names `{side}` twice"),
            )
            .label(sight.span, "named again")
            .label(first.span, "first named here")
            .help("a side shows one label; ask about another view in a `find view` of its own");
            return scope.refuse(finding);
        }
        let text = scope.text(&sight.label)?;
        let mut symbols = net.picture.iter().flat_map(|it| it.symbols.all()).zip(&net.roles);
        let is_drawn = symbols.any(|(it, &role)| role == FACE && is_same_mark(&it.text, &text));
        let label = match Arrow::of(&text).filter(|_| is_drawn) {
            Some(arrow) => arrow.turned(0).into(),
            None => face_label(scope, net, &sight.label)?,
        };
        Some(Sight { side, label })
    })
}
