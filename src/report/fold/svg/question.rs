//! A bare net or solid, as a worksheet shows it.

use super::answer::{NetRenderer, shows_cubes};
use super::labels::Labels;
use super::{solids, view};
use crate::model::fold::{Model, Query, Target};
use crate::report::drawing::witness::Witness;
use crate::report::drawing::{Illustration, Question, Reply, Subject};
use crate::report::fold::names;
use crate::report::fold::rules::rules;
use crate::words::listed;

pub(crate) fn question(model: &Model, query: &Query, subject: &Subject<'_>) -> Question {
    let solids = listed(model.targets().iter().map(with_article), "and");
    let subject =
        &subject.with_cells_of(model.net().map_or(0.0, |net| Labels::new(net).least_square()));
    let if_any = if subject.found == 0 { ", if that can be done" } else { "" };
    let alike = "Nets that differ only by a turn or a flip count as one.";
    let nets = |count| match count {
        1 => (format!("Draw a net that folds into {solids}{if_any}."), Reply::Drawing),
        many => (
            format!("Draw {many} different nets that fold into {solids}{if_any}. {alike}"),
            Reply::Drawing,
        ),
    };
    let (prompt, reply) = match *query {
        Query::Find => (format!("Does the net fold into {solids}?"), Reply::YesOrNo),
        Query::Count => {
            let each = if model.targets().len() > 1 {
                " A way has one folding for each solid."
            } else {
                ""
            };
            let alike = "Ways that differ only by turning or mirroring the solid count as one.";
            (
                format!("In how many ways does the net fold into {solids}? {alike}{each}"),
                Reply::Value,
            )
        }
        Query::Opposite { ref label } => {
            (format!("Fold the net into {solids}. Which face is opposite ‘{label}’?"), Reply::Value)
        }
        Query::FindView(_) => ("Can the net be folded into this cube?".into(), Reply::YesOrNo),
        Query::ListViews { limit: None } => (
            "In how many ways can the cube's top, front and right be labelled?".into(),
            Reply::Value,
        ),
        Query::ListViews { limit: Some(limit) } => match subject.attainable(limit) {
            1 => (format!("Draw the cube that the net makes{if_any}."), Reply::Drawing),
            many => (
                format!("Draw {many} different views of the cube that the net makes{if_any}."),
                Reply::Drawing,
            ),
        },
        Query::FindNet => nets(1),
        Query::ListNets { limit: Some(limit) } => nets(subject.attainable(limit)),
        Query::CountNets | Query::ListNets { limit: None } => {
            (format!("How many different nets fold into {solids}? {alike}"), Reply::Value)
        }
    };
    let figures = match (query, model.net()) {
        (Query::FindView(sights), Some(net)) => vec![view::asked(net, sights, subject)],
        _ => Vec::new(),
    };
    let mut setting = bare(model, query, subject);
    let is_unseen = |target: &Target| model.net().is_none() || matches!(target, Target::Solid(_));
    setting.figures.extend(solids::blank(model, &is_unseen));
    Question {
        prompt,
        rules: rules(model, query),
        reply,
        setting,
        illustration: Illustration { figures, key: Vec::new() },
    }
}

/// The picture of a view shows only the cube.
pub(crate) fn setting(model: &Model, query: &Query, subject: &Subject<'_>) -> Option<Illustration> {
    shows_cubes(query, subject).then(|| bare(model, query, subject))
}

fn bare(model: &Model, query: &Query, subject: &Subject<'_>) -> Illustration {
    let mut renderer = NetRenderer::new(model, query, &Subject { solutions: &[], ..*subject });
    model.net().into_iter().for_each(|net| renderer.bare(net, &Witness::new(None), None));
    renderer.illustration
}

fn with_article(target: &Target) -> String {
    match target {
        Target::Cube => "a cube".into(),
        Target::OpenCube => "a cube without a lid".into(),
        Target::AnyBox => "a box".into(),
        Target::Box(size) | Target::OpenBox(size) => format!("the {}", names::solid(target, *size)),
        Target::Solid(shape) => format!("the {}", names::solid(target, shape.size())),
    }
}
