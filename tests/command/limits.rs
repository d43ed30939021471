use crate::{Desk, check};

#[test]
fn each_limit_is_refused() {
    let doubling: String = (1..80).map(|n| format!("set s{n} = s{0}, s{0}\n", n - 1)).collect();
    let padded = format!(
        "fold {{ legend {{ outside: \" \" }}; grid {{\n{}\n{}}} }}",
        "#".repeat(5000),
        "#\n".repeat(5000)
    );
    let specs = [
        "tile { grid 4097 x 4096; pieces domino }".into(),
        "tile { grid 2 x 2; piece p 99999999999 x 99999999999 x 99999999999 }".into(),
        "tile { grid 2 x 2; pieces polycubes 9 }".into(),
        "tile { grid 2 x 2; pieces 9999999999999999999999 domino }".into(),
        "tile for a in 1..4000 for b in 1..4000 { grid 2 x 2; pieces domino }".into(),
        "fold { into box 2000 x 2000 x 2000; count nets }".into(),
        format!("set s0 = domino\n{doubling}tile {{ grid 2 x 2; pieces s79 }}"),
        padded,
        (0..5000)
            .map(|n| {
                format!(
                    "piece p{n} 1 x {0}\nset s{0} = p{n}{1}\n",
                    n + 1,
                    if n > 0 { format!(", s{n}") } else { String::new() }
                )
            })
            .collect(),
    ];
    for spec in specs {
        assert_eq!(check(&spec).codes(), ["limit-exceeded"], "{spec:.80}");
    }
}

#[test]
fn a_sweep_over_a_huge_grid_is_checked_without_building_it() {
    let ran =
        check("tile for n in 1..4096 { grid 4096 x $n; piece slab $n x 4096; leave (1, $n) }");
    assert_eq!((ran.status, ran.out.as_str()), (0, ""));
}

#[test]
fn a_long_chain_of_sets_needs_no_deep_stack() {
    let chain: String = (0..20_000).map(|n| format!("set s{n} = s{}\n", n + 1)).collect();
    assert_eq!(check(&format!("{chain}set s20000 = domino")).status, 0);
}

#[test]
fn files_may_use_each_other_32_deep() {
    let desk = (0..33).fold(Desk::new(), |desk, n| {
        desk.with(&format!("{n}.puzzle"), format!("use \"{}.puzzle\"", n + 1))
    });
    let desk = desk.with("33.puzzle", "piece bar 1 x 2");
    assert_eq!(desk.run(&["check", "1.puzzle"]).status, 0);
    assert_eq!(desk.run(&["check", "--format", "json", "0.puzzle"]).codes(), ["limit-exceeded"]);
}

#[test]
fn checking_stops_after_a_thousand_errors() {
    let codes = check(&format!("tile {{\n{}}}", "grid 6 by\n".repeat(5000))).codes();
    assert_eq!((codes.len(), codes[1000].as_str()), (1001, "limit-exceeded"));
}
