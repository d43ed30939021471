//! The reasons why a net does not fold, in words.

use crate::geometry::{Cell, Side};
use crate::model::fold::{Model, NearMiss, Reason, Target, ViewFault, Wanted};
use crate::report::explanation::{Explanation, Place};
use crate::words::{counted, listed, quoted};

pub(super) const IMPOSSIBLE_VIEW: &str = "impossible-view";

pub(crate) fn explain(model: &Model, reason: &Reason) -> Explanation {
    match *reason {
        Reason::Area { target, squares, wanted } => area(model, target, squares, wanted),
        Reason::UnequalAreas(areas) => unequal_areas(areas),
        Reason::Disconnected(first, second) => disconnected(first, second),
        Reason::NeedsCut(near_miss) => needs_cut(model, near_miss),
        Reason::Overlap(near_miss) => overlap(model, near_miss),
        Reason::CutFace(near_miss) => cut_face(model, near_miss),
        Reason::OnLid(near_miss) => on_lid(model, near_miss),
        Reason::NothingOpposite(square) => nothing_opposite(model, square),
        Reason::View(fault) => impossible_view(model, fault),
    }
}

fn area(model: &Model, target: usize, squares: usize, wanted: Wanted) -> Explanation {
    let has = counted(squares, "square");
    let (complaint, needs) = match (wanted, &model.targets()[target]) {
        (Wanted::Exactly(area), Target::Box(_)) => {
            (format!("the box has {area}"), area.to_string())
        }
        (Wanted::Exactly(area), Target::OpenBox(_)) => {
            (format!("the open box has {area}"), area.to_string())
        }
        (Wanted::Exactly(area), _) => (format!("the solid has {area}"), area.to_string()),
        (Wanted::Nearest { below, above }, target) => {
            let (article, solid) = match target {
                Target::Cube => ("a", "cube"),
                Target::OpenCube => ("an", "open cube"),
                _ => ("a", "box"),
            };
            let nearest = listed(below.into_iter().chain([above]), "or");
            match below {
                Some(_) => (format!("{article} {solid} of about that size has {nearest}"), nearest),
                None => (format!("the smallest {solid} has {nearest}"), nearest),
            }
        }
    };
    let help = match (squares, &model.targets()[target]) {
        (0, _) => Some(
            "every cell of the grid is outside the net; a `legend` can say which symbols are faces",
        ),
        (5, Target::Cube) => Some("for a cube without a lid, write `into open cube`"),
        (10.., Target::Cube) if squares.is_multiple_of(2) => {
            Some("to try boxes too, write `into any box`")
        }
        _ => None,
    };
    Explanation {
        code: "area",
        message: format!("the net has {has}, but {complaint}"),
        help: help.map(str::to_owned),
        labels: vec![(Place::Grid, has), (Place::Target(target), format!("needs {needs}"))],
        ..Explanation::default()
    }
}

fn unequal_areas(areas: [(usize, usize); 2]) -> Explanation {
    let [(_, first), (_, second)] = areas;
    Explanation {
        code: "area",
        message: format!("one solid has {first} squares and another {second}, so no net fits both"),
        labels: areas.map(|(target, area)| (Place::Target(target), counted(area, "square"))).into(),
        ..Explanation::default()
    }
}

fn disconnected(first: Cell, second: Cell) -> Explanation {
    Explanation {
        code: "disconnected",
        message: format!("the net is not one piece: nothing joins {first} to {second}"),
        help: Some("squares are joined only along an edge, never at a corner".into()),
        ..pointing_at([first, second], ["this square", "is not joined to this one"])
    }
}

fn needs_cut(model: &Model, near_miss: NearMiss) -> Explanation {
    let [first, second] = near_miss.squares;
    let solid = solid(model, near_miss);
    Explanation {
        code: "needs-cut",
        message: format!("the closest attempt at {solid} pulls {first} and {second} apart"),
        help: Some(
            "a block or ring of squares cannot bend round a corner; `allow cuts` lets neighbours separate"
                .into(),
        ),
        ..pointing_at(near_miss.squares, ["this square", "cannot stay joined to this one"])
    }
}

fn overlap(model: &Model, near_miss: NearMiss) -> Explanation {
    let [first, second] = near_miss.squares;
    let solid = solid(model, near_miss);
    let message = match near_miss.size.volume() {
        1 => format!("{first} and {second} land on the same face of the cube"),
        _ => format!("the closest attempt at {solid} lays {first} and {second} on the same face"),
    };
    Explanation {
        code: "overlap",
        message,
        ..pointing_at(near_miss.squares, ["this square", "lands on this one"])
    }
}

fn cut_face(model: &Model, near_miss: NearMiss) -> Explanation {
    let ([first, second], solid) = (near_miss.squares, solid(model, near_miss));
    Explanation {
        code: "cut-face",
        message: format!(
            "the net makes {solid} only with a cut through a face, between {first} and {second}"
        ),
        help: Some("`keep faces` wants each flat side of the solid in one piece".into()),
        ..pointing_at(near_miss.squares, ["this square", "lands beside this one, on one face"])
    }
}

fn on_lid(model: &Model, near_miss: NearMiss) -> Explanation {
    let ([square, _], solid) = (near_miss.squares, solid(model, near_miss));
    Explanation {
        code: "no-lid",
        message: format!("the closest attempt at {solid} lays {square} where the lid would be"),
        ..pointing_at(near_miss.squares, ["this square lands on the opening", "beyond this one"])
    }
}

fn nothing_opposite(model: &Model, square: Cell) -> Explanation {
    Explanation {
        code: "no-lid",
        message: format!(
            "{} is on the bottom, and there is no lid opposite it",
            label(model, square)
        ),
        ..pointing_at([square], ["on the bottom"])
    }
}

fn impossible_view(model: &Model, fault: ViewFault) -> Explanation {
    let label = |square| label(model, square);
    let (message, marks) = match fault {
        ViewFault::Twice(square) => (
            format!("only one face has {}, so it cannot be on two sides", label(square)),
            pointing_at([square], ["the only one"]),
        ),
        ViewFault::Opposite(squares @ [first, second]) => (
            format!(
                "{} and {} are opposite, so they never show side by side",
                label(first),
                label(second)
            ),
            pointing_at(squares, ["this face", "is opposite this one"]),
        ),
        ViewFault::Beside(squares @ [first, second]) => (
            format!(
                "{} and {} share an edge, so they are not opposite",
                label(first),
                label(second)
            ),
            pointing_at(squares, ["this face", "is beside this one"]),
        ),
        ViewFault::MirrorImage { given, instead: (side, square) } => {
            let [first, second] =
                given.map(|(side, square)| format!("{} {}", label(square), place(side)));
            let instead = format!("{} is {}", label(square), place(side));
            (
                format!(
                    "this is the mirror image of a possible view: with {first} and {second}, {instead}"
                ),
                pointing_at([square], [&format!("this face is {}", place(side))]),
            )
        }
        ViewFault::Pointing => (
            "these marks can be on these sides, but then an arrow points another way".into(),
            Explanation::default(),
        ),
        ViewFault::NoTurn => (
            "none of the 24 ways to turn the cube shows these labels".into(),
            Explanation::default(),
        ),
    };
    let mut explanation = Explanation { code: IMPOSSIBLE_VIEW, message, ..marks };
    explanation.labels.push((Place::Query, "not possible".into()));
    explanation
}

fn place(side: Side) -> &'static str {
    match side {
        Side::Top => "on top",
        Side::Bottom => "at the bottom",
        Side::Front => "in front",
        Side::Back => "at the back",
        Side::Left => "on the left",
        Side::Right => "on the right",
    }
}

fn label(model: &Model, square: Cell) -> String {
    quoted(model.net().and_then(|net| net.label(square)).unwrap_or_default())
}

fn solid(model: &Model, NearMiss { target, size, .. }: NearMiss) -> String {
    let [rows, columns, layers] = size.to_array();
    match model.targets()[target] {
        Target::Cube => "the cube".into(),
        Target::Box(_) => format!("the {rows} x {columns} x {layers} box"),
        Target::OpenCube => "the open cube".into(),
        Target::OpenBox(_) => format!("the open {rows} x {columns} x {layers} box"),
        Target::AnyBox => format!("a box, {rows} x {columns} x {layers},"),
        Target::Solid(_) => "the solid".into(),
    }
}

fn pointing_at<const N: usize>(squares: [Cell; N], texts: [&str; N]) -> Explanation {
    let labels = squares.map(Place::Cell).into_iter().zip(texts.map(str::to_owned));
    Explanation { labels: labels.collect(), cells: squares.into(), ..Explanation::default() }
}
