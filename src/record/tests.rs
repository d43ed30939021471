use std::ops::ControlFlow;

use super::Record;
use crate::{Options, Shard, Spec};

/// Between them they give every kind of record, and every field that may be left out.
const SPEC: &str = r#"
tile "(a, 'b') \ ""日""" for n in 1, 0.5, "None" { grid 1 x 2; pieces domino; find; count expect 2 }
tile { grid 1 x 1; pieces monomino }
tile { grid 1 x 1 x 2; pieces 2 monomino; find separable }
tile { grid { #.. / ... / ... / ..# }; pieces any domino; minimize givens }
tile { grid { #... / .... / .... / ...# }; pieces any domino; allow gaps; maximize covered }
tile { grid { #... / .... / .... / ...# }; pieces any domino }
tile { colors R; grid 1 x 2; piece p { RX } }
fold { grid { .5.. / 1234 / .6.. }; find; list views }
fold { into box 1 x 1 x 1; find net }
spread { grid { *.. }; target (1, 3); cost 0.12345678912345 for .; find path; minimize walls }
spread { grid 2 x 3; choose 1 anywhere }
"#;

#[test]
fn each_record_is_read_back_from_either_notation() {
    let specs = [Spec::parse("test", SPEC).unwrap()];
    let errors = Spec::parse("test", "tile { gird 1 x 2; pieces domino }").unwrap_err();
    let mut records = vec![Record::Diagnostic(errors.diagnostics()[0].to_record())];
    let whole = Options::new().threads(1);
    for options in [whole.clone().shard(Shard::new(2, 2, &specs).unwrap()), whole] {
        for run in specs[0].runs() {
            for query in run.queries() {
                let answer = query.solve_with(&options, |solution| {
                    records.push(Record::Solution(solution));
                    ControlFlow::Continue(())
                });
                records.push(Record::Answer(answer.record().clone().into()));
            }
        }
    }
    for record in records {
        for line in [record.to_json(), record.to_ron()] {
            assert_eq!(Record::parse(&line).as_ref(), Some(&record), "{line}");
            assert_eq!(Record::parse(&line[..line.len() - 1]), None, "{line}");
        }
    }
}
