//! Worksheets and their keys, and the labels on drawn solids, through the library.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use puzzlespec::{Answer, Options, Query, Sheet, Spec};
use roxmltree::{Document, Node};

const CROSS: &str = "grid { .a.. / bcde / .f.. }";

fn solve(query: &Query<'_>, sheet: &mut Sheet) -> Answer {
    query.solve_each(&Options::new().threads(1), |solution| {
        sheet.keep(solution);
        ControlFlow::Continue(())
    })
}

pub fn filled(mut sheet: Sheet, text: &str) -> Sheet {
    for run in Spec::parse("spec", text).unwrap().runs() {
        for query in run.queries() {
            let answer = solve(&query, &mut sheet);
            sheet.add(&query, &answer);
        }
        sheet.end_run(&run);
    }
    sheet
}

pub fn worksheet(text: &str) -> Sheet {
    filled(Sheet::new().with_questions(), text)
}

pub fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().into()).collect()
}

pub fn words(svg: &str) -> String {
    texts(svg).join(" ")
}

fn root_lengths(svg: &str) -> [f64; 2] {
    let document = Document::parse(svg).unwrap();
    ["width", "height"].map(|name| {
        document.root_element().attribute(name).unwrap().trim_end_matches("mm").parse().unwrap()
    })
}

#[test]
fn a_sweep_is_one_numbered_page_and_its_key() {
    let sheet = worksheet("fold for net in each hexominoes { grid $net }");
    let [questions, key] = [sheet.questions_to_svg(), sheet.to_svg()];
    let numbered = Vec::from_iter((1..=35).map(|number| format!("{number}. yes / no")));
    assert_eq!(
        texts(&questions)[0],
        "Does the net fold into a cube? Fold along the lines, without cutting."
    );
    assert_eq!(texts(&questions)[1..], numbered);
    let answers = texts(&key).into_iter().filter(|text| text.starts_with(char::is_numeric));
    let answers = Vec::from_iter(
        answers
            .zip(1..)
            .map(|(text, number)| text.strip_prefix(&format!("{number}. ")).unwrap().to_owned()),
    );
    let count = |word| answers.iter().filter(|&answer| answer == word).count();
    assert_eq!([count("yes"), count("no")], [11, 24]);
    assert!(answers.chunk_by(|one, next| one == next).all(|alike| alike.len() < 6), "{answers:?}");
    let [width, height] = root_lengths(&questions);
    assert!((700.0..=794.0).contains(&width) && height <= 1056.0, "{width} x {height}");
}

#[test]
fn no_question_gives_its_answer_away() {
    let sheet = worksheet(&format!(
        "// hush\nfold {{ {CROSS}; find opposite of a expect f; find }}
         tile {{ grid 4 x 4; leave (1, 1), (4, 4); pieces any domino; find; count }}
         spread {{ grid {{ *......... }} }}"
    ));
    let (questions, page, key) =
        (sheet.questions_to_svg(), sheet.questions_to_html(), sheet.to_svg());
    for secret in ["mountain fold", "opposite faces", "shaded", "impossible", "tick 0"] {
        assert!(
            key.contains(secret) && !questions.contains(secret) && !page.contains(secret),
            "{secret}"
        );
    }
    assert!(!page.contains("hush") && !page.contains("expect") && !page.contains("data-motion"));
    assert!(words(&questions).contains("Which face is opposite ‘a’? ________"));
    assert!(words(&key).contains("Which face is opposite ‘a’? Answer: f"));
    for svg in [&questions, &key] {
        let numbers =
            texts(svg).into_iter().filter_map(|text| text.split_once('.')?.0.parse::<u8>().ok());
        assert_eq!(Vec::from_iter(numbers), [1, 2, 3]);
    }
}

#[test]
fn a_cell_has_the_printed_size_that_is_set() {
    let specs: [fn(usize) -> String; 3] = [
        |cells| format!("tile {{ grid 2 x {cells}; pieces any monomino }}"),
        |cells| format!("spread {{ grid {{ *{} }} }}", ".".repeat(cells - 1)),
        |cells| format!("fold {{ grid 1 x {cells} }}"),
    ];
    for (spec, size) in specs.into_iter().zip([10.0, 12.7, 25.0]) {
        let [narrow, wide] = [40, 50].map(|cells| {
            let sheet = filled(Sheet::new().with_questions().cell_size(size), &spec(cells));
            assert!(words(&sheet.questions_to_svg()).contains("larger than a page"));
            [sheet.questions_to_svg(), sheet.to_svg()].map(|svg| root_lengths(&svg)[0])
        });
        for (narrow, wide) in narrow.into_iter().zip(wide) {
            assert!((wide - narrow - 10.0 * size).abs() < 0.05, "{size}: {narrow} and {wide}");
        }
    }
}

/// A label on a drawn solid: its middle, and where its right and its top point on the page.
#[derive(Clone, Copy, Debug)]
struct Print {
    middle: [f64; 2],
    right: [f64; 2],
    top: [f64; 2],
}

fn prints(svg: &str) -> BTreeMap<String, Print> {
    let print = |group: Node<'_, '_>| {
        let matrix = group.attribute("transform")?.strip_prefix("matrix(")?.strip_suffix(')')?;
        let is_turned = |node: Node<'_, '_>| {
            node.attribute("transform").is_some_and(|it| it.starts_with("rotate(180"))
        };
        let sign = if group.ancestors().any(is_turned) { -1.0 } else { 1.0 };
        let numbers = Vec::from_iter(matrix.split(' ').map(|it| sign * it.parse::<f64>().unwrap()));
        let [a, b, c, d, x, y] = numbers[..] else { panic!("{matrix}") };
        let label = group.first_element_child()?.text()?.to_owned();
        Some((label, Print { middle: [x, y], right: [a, b], top: [-c, -d] }))
    };
    Document::parse(svg).unwrap().descendants().filter_map(print).collect()
}

/// Positive if the second is clockwise from the first, on a page whose y runs down.
fn turn([a, b]: [f64; 2], [c, d]: [f64; 2]) -> f64 {
    a * d - b * c
}

fn towards(from: Print, to: Print) -> [f64; 2] {
    [0, 1].map(|axis| to.middle[axis] - from.middle[axis])
}

/// Each label reads forwards, and the edge that it shares with a neighbour in the net faces it.
fn assert_folded(prints: &BTreeMap<String, Print>) {
    assert_eq!(prints.len(), 3);
    assert!(prints.values().all(|print| turn(print.top, print.right) > 0.0), "{prints:?}");
    // The faces beyond each label's top, right, bottom and left, when the cross is folded.
    for around in ["aedcb", "bacfe", "cadfb", "daefc", "eabfd", "fcdeb"] {
        let Some(&print) = prints.get(&around[..1]) else { continue };
        for (edge, other) in around.chars().skip(1).enumerate() {
            let Some(&other) = prints.get(&other.to_string()) else { continue };
            let step = towards(print, other);
            let area = turn(print.top, print.right);
            let [up, right] = [turn(step, print.right) / area, turn(print.top, step) / area];
            let reach = [up, right, -up, -right];
            assert!(reach.iter().all(|&other| other <= reach[edge]), "{around}: {prints:?}");
        }
    }
}

#[test]
fn a_drawn_cube_is_the_folded_one_and_not_its_mirror_image() {
    let drawn = |query: &str| {
        prints(&filled(Sheet::new(), &format!("fold {{ {CROSS}; {query} }}")).to_svg())
    };
    assert_folded(&drawn("find"));
    for view in [
        "top a, front c, right d",
        "top e, front f, right b",
        "top a, front c, left b",
        "top a, back e, left b",
        "bottom f, front c, right d",
        "bottom a, back c, left b",
    ] {
        let prints = drawn(&format!("find view {view} expect some"));
        assert_folded(&prints);
        assert!(prints.keys().all(|label| view.contains(&format!(" {label}"))), "{view}");
    }
    let usual = drawn("find view top a, front c, right d");
    let [top, front, right] = ["a", "c", "d"].map(|label| usual[label].middle);
    assert!(top[1] < front[1].min(right[1]) && front[0] < right[0]);
    let below = drawn("find view bottom f, front c, right d");
    let [bottom, front, right] = ["f", "c", "d"].map(|label| below[label].middle);
    assert!(bottom[1] > front[1].max(right[1]) && front[0] < right[0]);
}

#[test]
fn a_question_shows_its_view_whether_or_not_it_is_possible() {
    let asked = |view| {
        prints(&worksheet(&format!("fold {{ {CROSS}; find view {view} }}")).questions_to_svg())
    };
    assert_folded(&asked("top e, front f, right b"));
    let mirrored = asked("top a, front d, right c");
    assert!(
        turn(towards(mirrored["a"], mirrored["c"]), towards(mirrored["a"], mirrored["d"])) > 0.0
    );
    assert_eq!(Vec::from_iter(asked("top b, right d").into_keys()), ["b", "d"]);
}

#[test]
fn queries_may_be_mixed_up() {
    let specs = [
        "fold { grid { .5.6 / 1234 }; find }",
        "fold { into box 1 x 1 x 2; list nets 2 }",
        "tile { grid 9 x 9; pieces any L3, any monomino; find }",
        "tile { grid 1 x 2; pieces any domino; find }",
        "tile { grid 3 x 3; pieces I, T4; find }",
        "spread { grid { *..#. / ...#. } }",
        "fold { grid { .a.. / bcde / .f.. }; list views 2 }",
    ];
    let specs = specs.map(|text| Spec::parse("spec", text).unwrap());
    let runs = Vec::from_iter(specs.iter().flat_map(Spec::runs));
    let queries = Vec::from_iter(runs.iter().flat_map(|run| run.queries()));
    let mut sheet = Sheet::new().with_questions();
    for solved in &queries {
        for (added, run) in queries.iter().zip(runs.iter().rev()) {
            let answer = solve(solved, &mut sheet);
            sheet.add(added, &answer);
            sheet.end_run(run);
        }
    }
    assert!(
        Document::parse(&sheet.to_svg()).is_ok()
            && Document::parse(&sheet.questions_to_svg()).is_ok()
    );

    let text = "tile { grid 2 x 3; pieces any domino; list; find }";
    let (spec, mut late) = (Spec::parse("spec", text).unwrap(), Sheet::new());
    let run = spec.runs().next().unwrap();
    let answers = Vec::from_iter(run.queries().map(|query| solve(&query, &mut late)));
    run.queries().zip(&answers).for_each(|(query, answer)| late.add(&query, answer));
    assert_eq!(late.to_html(), filled(Sheet::new(), text).to_html());
}

#[test]
fn drawing_keeps_to_the_limits() {
    let cancelled = Sheet::new().within(&Options::new().cancel_with(Arc::new(true.into())));
    assert!(words(&filled(Sheet::new(), "fold { find net }").to_svg()).contains("mountain fold"));
    assert!(!words(&filled(cancelled, "fold { find net }").to_svg()).contains("mountain fold"));
    let small = Sheet::new().within(&Options::new().memory_mib(1));
    let svg = filled(small, "spread { grid 200 x 200; source (1, 1) }").to_svg();
    assert!(words(&svg).contains("minimize time: 398 a picture would pass the memory ceiling"));
}

#[test]
fn long_labels_stay_whole() {
    for labels in [
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
        ["Rectangle1", "Rectangle2", "Rectangle3", "Rectangle4", "Rectangle5", "Rectangle6"],
    ] {
        let [a, b, c, d, e, f] = labels;
        let spec = format!(
            "fold {{ grid {{\n. {a} . .\n{b} {c} {d} {e}\n. {f} . .\n}}; find; list views 1 }}"
        );
        let sheet = worksheet(&spec);
        for svg in [filled(Sheet::new(), &spec).to_svg(), sheet.to_svg(), sheet.questions_to_svg()]
        {
            assert!(
                !svg.contains('…')
                    && labels.iter().all(|label| texts(&svg).contains(&label.to_string()))
            );
        }
    }
}

#[test]
fn a_listed_net_says_if_its_printed_side_goes_in() {
    let screw = "into solid {\nXX\nX.\n---\n.X\n..\n}";
    let svg = filled(Sheet::new(), &format!("fold {{ {screw}; list nets 30 }}")).to_svg();
    assert!((1..30).contains(&words(&svg).matches("printed side in").count()));
}
