//! Seeded specs that mix the language's forms. Each is answered as brute force answers it, by every
//! way that leads to an answer. `PUZZLESPEC_SPECS` says how many of each kind to draw.
//!
//! The brute force works from the manual and on the drawn page, and shares no code with the product.

mod apart;
mod balls;
mod fold;
mod page;
mod spread;
mod tile;

use fastrand::Rng;
use puzzlespec::record::Record;
use puzzlespec::{Merge, Options, Paint, Shard, Sheet, Spec, editor};

/// A puzzle's statements, and its queries with their right values.
struct Case {
    kind: &'static str,
    statements: Vec<String>,
    answers: Vec<(String, String)>,
}

impl Case {
    fn new(kind: &'static str) -> Self {
        Self { kind, statements: Vec::new(), answers: Vec::new() }
    }

    fn say(&mut self, statement: impl Into<String>) {
        self.statements.push(statement.into());
    }

    fn ask(&mut self, query: impl Into<String>, value: Option<impl ToString>) {
        self.answers.push((query.into(), value.map_or("none".into(), |value| value.to_string())));
    }

    /// An optimum that is the same in every tiling is refused, unless its value is expected.
    fn expect(&mut self, query: &str, value: Option<usize>) {
        let written = value.map_or("none".into(), |value| value.to_string());
        self.ask(format!("{query} expect {written}"), value);
    }

    /// The spec and its values. In half of them, one number of a query comes from a sweep.
    fn spelled(mut self, random: &mut Rng) -> (String, Vec<String>) {
        let (mut head, mut runs) = (String::from(self.kind), 1);
        random.shuffle(&mut self.answers);
        let number = |query: &str| {
            let mut words = query.split(' ').take_while(|&word| word != "expect");
            words.find(|word| word.parse::<u8>().is_ok()).map(String::from)
        };
        let mut numbered =
            self.answers.iter_mut().filter_map(|(query, _)| Some((number(query)?, query)));
        if let Some((number, query)) = numbered.next().filter(|_| random.bool()) {
            *query = query.replacen(&number, "$n", 1);
            (head, runs) = (format!("{head} for n in {number} for unused in 1..3 step 2"), 2);
        }
        let (queries, values): (Vec<_>, Vec<_>) = self.answers.into_iter().unzip();
        let text = format!("{head} {{\n{}\n}}\n", [self.statements, queries].concat().join("\n"));
        (text, (0..runs).flat_map(|_| values.clone()).collect())
    }
}

fn parsed(name: &str, text: &str) -> Spec {
    Spec::parse(name, text).unwrap_or_else(|errors| panic!("{text}\n{errors}"))
}

/// The values of all queries. Every solution and answer is also drawn in every way.
fn values(spec: &Spec, options: &Options, mut sheet: Option<&mut Sheet>) -> Vec<String> {
    let mut values = Vec::new();
    for run in spec.runs() {
        for query in run.queries() {
            let answer = query.solve_each(options, |solution| {
                if let Some(sheet) = &mut sheet {
                    assert!(!solution.text(Paint::Plain).is_empty());
                    sheet.keep(solution);
                }
                std::ops::ControlFlow::Continue(())
            });
            sheet.iter_mut().for_each(|sheet| sheet.add(&query, &answer));
            values.push(answer.value().map_or_else(|stop| stop.to_string(), ToString::to_string));
        }
        sheet.iter_mut().for_each(|sheet| sheet.end_run(&run));
    }
    values
}

/// The values that merging three shards gives, unless the spec cannot be split.
fn merged(spec: &Spec) -> Option<Vec<String>> {
    let mut merge = Merge::new();
    for part in 1..=3 {
        let options =
            Options::new().threads(1).shard(Shard::new(part, 3, std::slice::from_ref(spec)).ok()?);
        for run in spec.runs() {
            for query in run.queries() {
                merge.add(Record::Answer(query.solve(&options).record().clone().into())).unwrap();
            }
        }
    }
    let mut values = Vec::new();
    merge
        .finish(|record| {
            if let Record::Answer(answer) = record {
                values.extend(answer.value)
            }
        })
        .unwrap();
    Some(values)
}

fn hold_against_brute_force(draw: fn(&mut Rng) -> Case) {
    let specs = std::env::var("PUZZLESPEC_SPECS").map_or(120, |specs| specs.parse().unwrap());
    let one_thread = Options::new().threads(1);
    for seed in 0..specs {
        let mut random = Rng::with_seed(seed);
        let (text, right) = draw(&mut random).spelled(&mut random);
        let (spec, mut sheet) = (parsed("a.puzzle", &text), Sheet::new());
        assert_eq!(values(&spec, &one_thread, Some(&mut sheet)), right, "seed {seed}:\n{text}");
        roxmltree::Document::parse(&sheet.to_svg()).unwrap();
        assert_eq!(values(&spec, &Options::new().threads(3), None), right, "on threads:\n{text}");
        assert!(merged(&spec).is_none_or(|merged| merged == right), "in shards:\n{text}");

        let document = spec.to_document().unwrap();
        let (name, twin) = match seed % 4 {
            0 => ("a.puzzle", editor::format("a.puzzle", &text).unwrap()),
            1 => ("a.puzzle", document.to_text().unwrap()),
            2 => ("a.json", document.to_json()),
            _ => ("a.ron", document.to_ron()),
        };
        assert_eq!(values(&parsed(name, &twin), &one_thread, None), right, "{text}\nas\n{twin}");
    }
}

/// Where one statement less gives a query another value, it must give another question too.
#[test]
fn a_worksheet_shows_each_statement_that_its_key_depends_on() {
    let asked = |kind: &str, statements: &[String], query: &str| {
        let text = format!("{kind} {{\n{}\n{query}\n}}\n", statements.join("\n"));
        let (spec, mut sheet) =
            (Spec::parse("a.puzzle", &text).ok()?, Sheet::new().with_questions());
        let key = values(&spec, &Options::new().threads(1), Some(&mut sheet));
        Some((key, sheet.questions_to_svg(), text))
    };
    let specs = std::env::var("PUZZLESPEC_SPECS").map_or(40, |specs| specs.parse().unwrap());
    for draw in [tile::draw, apart::draw, balls::draw, spread::draw, fold::draw] {
        let mut compared = 0;
        for seed in 0..specs {
            let mut random = Rng::with_seed(seed);
            let Case { kind, statements, answers } = draw(&mut random);
            let (query, _) = &answers[random.usize(..answers.len())];
            let (key, questions, text) = asked(kind, &statements, query).unwrap();
            for dropped in 0..statements.len() {
                let fewer = [&statements[..dropped], &statements[dropped + 1..]].concat();
                if let Some((_, other, _)) = asked(kind, &fewer, query).filter(|it| it.0 != key) {
                    assert!(
                        other != questions,
                        "`{}` is not shown for\n{text}",
                        statements[dropped]
                    );
                    compared += 1;
                }
            }
        }
        assert!(compared > 0);
    }
}

#[test]
fn tile() {
    hold_against_brute_force(tile::draw);
}

#[test]
fn apart() {
    hold_against_brute_force(apart::draw);
}

#[test]
fn balls() {
    hold_against_brute_force(balls::draw);
}

#[test]
fn spread() {
    hold_against_brute_force(spread::draw);
}

#[test]
fn fold() {
    hold_against_brute_force(fold::draw);
}

#[test]
fn forms_that_do_not_go_together_are_refused() {
    for (spec, code) in [
        ("spread { lattice hex; grid hexagon 2; source (1, 2); moves king }", "wrong-lattice"),
        ("tile { lattice triangle; grid 2 x 2; pieces domino }", "wrong-lattice"),
        ("tile { lattice hex; grid 2 x 2 x 2; pieces trihexes }", "wrong-lattice"),
        ("lattice hex\nfold { find net }", "wrong-lattice"),
        ("tile { grid 2 x 2; pieces any domino; place domino at (1, 1), (2, 2) }", "bad-placement"),
        ("spread { grid { *#. }; target (1, 2) }", "bad-placement"),
        ("spread { grid 2 x 2; source (1, 1); colors B W }", "wrong-kind"),
        ("fold { cost labels; find net }", "wrong-kind"),
        ("tile { grid pyramid 3; pieces any domino }", "wrong-lattice"),
        ("tile { lattice sphere; grid hexagon 3; pieces any domino }", "wrong-lattice"),
        ("tile { lattice sphere; grid pyramid 3; pieces box 2 x 2 x 2 }", "wrong-lattice"),
        ("tile { lattice sphere; grid pyramid 300; pieces any domino }", "limit-exceeded"),
        (
            "tile { lattice sphere; grid pyramid 2; pieces any domino; leave (2, 2, 2) }",
            "bad-number",
        ),
        ("lattice sphere\nspread { grid { *. } }", "wrong-lattice"),
        ("tile { grid 4 x 4; pieces any domino; keep apart }", "missing-statement"),
        (
            "tile { grid 1 x 3; pieces any monomino; keep alike apart; place monomino at (1, 1); place monomino at (1, 2) }",
            "bad-placement",
        ),
        (
            "tile { grid 2 x 2; pieces any domino; weight 2 for L3; maximize weight }",
            "unknown-name",
        ),
        (
            "tile { grid 2 x 2; pieces any domino; weight 2 for domino, domino; maximize weight }",
            "duplicate-statement",
        ),
        (
            "tile { grid 2 x 2; pieces any domino; weight 20.000000001 for domino; maximize weight }",
            "limit-exceeded",
        ),
    ] {
        let errors = Spec::parse("a.puzzle", spec).unwrap_err();
        let codes: Vec<_> =
            errors.diagnostics().iter().map(|error| error.to_record().code).collect();
        assert_eq!(codes, [code], "{spec}");
    }
}
