use crate::{Desk, files_in, in_project};

#[test]
fn every_query_of_the_gallery_meets_its_expectation() {
    let specs = files_in(&in_project("specs"), "puzzle");
    assert!(specs.len() >= 12);
    for spec in specs {
        let ran = Desk::new().run(&["run", "--format", "json", spec.to_str().unwrap()]);
        assert_eq!((ran.status, ran.codes()), (0, vec![]), "{spec:?}");
        assert!(ran.answers().iter().all(|answer| answer.met == Some(true)), "{spec:?}");
    }
}
