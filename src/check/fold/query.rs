use super::net::{FACE, face_label};
use super::view;
use crate::check::board::Board;
use crate::check::plan::unplanned;
use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::model::fold::Query;
use crate::source::Span;
use crate::syntax::{Form, ast};

pub(super) type IntoStatement<'a> = (Span, &'a ast::Phrase);

pub(super) fn query(
    scope: &mut Scope<'_>,
    query: &ast::Query,
    net: Option<&Board>,
    grid: Option<Span>,
    intos: &[IntoStatement<'_>],
) -> Option<Query> {
    let ask = &query.ask;
    let any_box =
        intos.iter().find(|(_, into)| into.form == Form::IntoAnyBox).map(|&(span, _)| span);
    let clash = |other: Span, what: &str, help: &str| {
        Finding::new(
            Code::WrongKind,
            format!("`{}` does not go with {what}", ask.form.words().trim_end_matches(" of")),
        )
        .label(query.span, "this query")
        .label(other, "cannot use this")
        .help(help)
    };
    match ask.form {
        form if is_net_query(form)
            && let Some(grid) = grid =>
        {
            scope.refuse(clash(
                grid,
                "a grid",
                "it looks for nets itself; `find` and `count` fold the net that is drawn",
            ))
        }
        form if is_net_query(form)
            && let Some(any_box) = any_box =>
        {
            scope.refuse(clash(
                any_box,
                "`any box`",
                "without a net there is no area to go by, so name the box: `into box 1 x 2 x 3`",
            ))
        }
        Form::FindOpposite => {
            let help = "it takes a single `into cube` or `into box`";
            match intos {
                [_, (second, _), ..] => {
                    return scope.refuse(clash(*second, "several solids", help));
                }
                [(span, into)] if into.form == Form::IntoAnyBox => {
                    return scope.refuse(clash(*span, "`any box`", help));
                }
                [(span, into)] if into.form == Form::IntoSolid => {
                    return scope.refuse(clash(*span, "`into solid`", help));
                }
                [] | [_] => {}
            }
            Some(Query::Opposite { label: face_label(scope, net?, &ask.atoms[0])? })
        }
        Form::FindView | Form::ListViews | Form::ListFirstViews => {
            let help = "it takes a single `into cube`, and a net with one square for each side";
            match intos {
                [_, (second, _), ..] => {
                    return scope.refuse(clash(*second, "several solids", help));
                }
                [] => {}
                [(_, into)] if into.form == Form::IntoCube => {}
                [(_, into)]
                    if into.form == Form::IntoBox
                        && scope.extents(into.size.as_ref()?)? == [1; 3] => {}
                [(span, _)] => return scope.refuse(clash(*span, "any solid but the cube", help)),
            }
            let squares = net?.count(|role| role == FACE);
            if squares > 6 && 6 * (squares / 6).isqrt().pow(2) == squares {
                return scope.refuse(clash(
                    net?.span,
                    &format!("a net of {squares} squares"),
                    help,
                ));
            }
            match ask.form {
                Form::FindView => view::sights(scope, net?, &ask.sights).map(Query::FindView),
                _ => Some(Query::ListViews { limit: scope.list_limit(ask.limit())? }),
            }
        }
        Form::Find => Some(Query::Find),
        Form::Count => Some(Query::Count),
        Form::FindNet => Some(Query::FindNet),
        Form::CountNets => Some(Query::CountNets),
        Form::ListNets | Form::ListFirstNets => {
            Some(Query::ListNets { limit: scope.list_limit(ask.limit())? })
        }
        other => unplanned(other),
    }
}

pub(super) fn is_net_query(form: Form) -> bool {
    matches!(form, Form::FindNet | Form::CountNets | Form::ListNets | Form::ListFirstNets)
}
