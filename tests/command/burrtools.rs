//! BurrTools files, all written here.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Desk, Ran, run};

fn file(shapes: &str, problems: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n<gridType type=\"0\"/>\n<colors>\
         <color red=\"255\" green=\"0\" blue=\"0\"/><color red=\"0\" green=\"0\" blue=\"255\"/></colors>\n\
         <shapes>{shapes}</shapes>\n<problems>{problems}</problems>\n</puzzle>\n"
    )
}

fn voxel([x, y, z]: [usize; 3], name: &str, cells: &str) -> String {
    format!("<voxel x=\"{x}\" y=\"{y}\" z=\"{z}\" name=\"{name}\">{cells}</voxel>")
}

/// It fills shape 0.
fn problem(attributes: &str, parts: &str, pairs: &[(usize, usize)]) -> String {
    let pair =
        |(piece, result): &(usize, usize)| format!("<pair piece=\"{piece}\" result=\"{result}\"/>");
    let pairs: String = pairs.iter().map(pair).collect();
    format!(
        "<problem {attributes}><shapes>{parts}</shapes><result id=\"0\"/><bitmap>{pairs}</bitmap></problem>"
    )
}

/// Four dominoes in a cube.
fn cube() -> String {
    let shapes = voxel([2, 2, 2], "", "########") + &voxel([3, 2, 1], "Bar", "____##");
    file(&shapes, &problem("", "<shape id=\"1\" count=\"4\"/>", &[]))
}

fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn solve(bytes: impl AsRef<[u8]>) -> Ran {
    Desk::new().with("a.xmpuzzle", bytes).run(&["run", "--format", "json", "a.xmpuzzle"])
}

fn convert(xml: &str) -> String {
    Desk::new().feed(&["convert", "--to", "puzzle", "-"], xml).out
}

#[test]
fn the_way_that_a_file_is_saved_does_not_matter() {
    let commented = cube().replace("</puzzle>", "<comment>R\0ver \u{1b}</comment></puzzle>");
    let latin: Vec<u8> =
        commented.bytes().map(|byte| if byte == 0 { 0xf6 } else { byte }).collect();
    let old =
        cube().replace("version=\"2\"", "version=\"1\"").replace("<gridType type=\"0\"/>", "");
    let windows = format!("\u{feff}{}", cube().replace('\n', "\r\n"));
    for bytes in [
        cube().into(),
        gzipped(cube()),
        gzipped(&latin),
        latin,
        old.into(),
        gzipped(&windows),
        windows.into(),
    ] {
        let ran = solve(bytes);
        assert_eq!((ran.status, ran.values()), (0, ["some", "2", "2"].map(String::from).into()));
        assert_eq!(ran.codes(), [""; 0]);
    }
    let said = Desk::new().feed(&["run", "-"], gzipped(cube())).out;
    assert!(said.contains("count separable distinct: 2"), "{said}");
}

#[test]
fn a_colour_matches_only_what_the_problem_says() {
    let shapes =
        voxel([3, 1, 1], "", "#1#2+1") + &voxel([1, 1, 1], "", "#1") + &voxel([1, 1, 1], "", "#");
    let count = |pairs: &[(usize, usize)]| {
        let xml = file(
            &shapes,
            &problem("", "<shape id=\"1\"/><shape id=\"2\" min=\"1\" max=\"2\"/>", pairs),
        );
        assert_eq!(run(&convert(&xml)).values(), solve(&xml).values());
        solve(xml).values().remove(1)
    };
    assert_eq!(count(&[]), "0");
    assert_eq!(count(&[(0, 0)]), "3");
    assert_eq!(count(&[(0, 1)]), "2");
    assert_eq!(count(&[(0, 0), (0, 1), (1, 1)]), "5");
}

#[test]
fn a_converted_file_keeps_its_names_and_its_handedness() {
    let names = ["Big L", "", "grid", "2 x 2", "twin", "twin", "S3", "&quot;é}\n"];
    let shapes: String = names
        .iter()
        .zip(1..)
        .map(|(name, length)| voxel([length, 1, 1], name, &"#".repeat(length)))
        .collect();
    let parts: String =
        (1..=names.len()).map(|id| format!("<shape id=\"{id}\" min=\"0\" max=\"1\"/>")).collect();
    let problems =
        problem("name=\"A &quot;tray&quot;\"", &parts, &[]).repeat(2) + &problem("", "", &[]);
    let xml = file(&(voxel([3, 2, 2], "", "##_+___#____") + &shapes), &problems);
    let spec = convert(&xml);
    let listed = "0..1 Big_L, 0..1 S3, 0..1 S4_grid, 0..1 S5_2_x_2, 0..1 S6_twin, 0..1 S7_twin, 0..1 S8_S3, 0..1 é";
    assert!(spec.contains(listed) && spec.contains("\"A \"\"tray\"\" (2)\""), "{spec}");
    assert!(spec.replace(' ', "").contains("grid{\n?#\n..\n---\n##\n#.\n}"), "{spec}");
    assert_eq!(run(&spec).status, 0);
    assert!(solve(xml).diagnostics()[0].message.contains("`P3`"));
}

#[test]
fn a_group_need_not_come_apart() {
    let shell = format!("{0}_{0}", "#".repeat(13));
    let shapes = voxel([3, 3, 3], "", &"#".repeat(27))
        + &voxel([3, 3, 3], "", &shell)
        + &voxel([1, 1, 1], "", "#");
    let rattle = |shell: &str, core: &str| {
        let parts = format!("<shape id=\"1\" {shell}/><shape id=\"2\" {core}</shape>");
        solve(file(&shapes, &problem("", &parts, &[])))
    };
    let one_copy = "><group group=\"1\" count=\"1\"/>";
    assert_eq!(rattle("", ">").values(), ["none", "1", "0"]);
    assert_eq!(rattle("group=\"1\"", "group=\"2\">").values(), ["none", "1", "0"]);
    assert_eq!(rattle("group=\"1\"", "group=\"1\">").values(), ["some", "1", "1"]);
    assert_eq!(rattle("group=\"1\"", one_copy).values(), ["some", "1", "1"]);
    let refused = rattle("group=\"1\"", &format!("min=\"1\" max=\"2\"{one_copy}"));
    assert!(refused.diagnostics()[0].message.contains("copies of `S3` among groups"));
}

#[test]
fn a_limit_on_holes_is_refused_only_where_it_matters() {
    let shapes = voxel([3, 1, 1], "", "#++") + &voxel([1, 1, 1], "", "#");
    let status = |holes: usize, copies: &str| {
        solve(file(
            &shapes,
            &problem(&format!("maxHoles=\"{holes}\""), &format!("<shape id=\"1\" {copies}/>"), &[]),
        ))
        .status
    };
    assert_eq!(status(1, "min=\"1\" max=\"3\""), 2);
    assert_eq!(
        [
            status(2, "min=\"1\" max=\"3\""),
            status(1, "min=\"2\" max=\"3\""),
            status(0, "count=\"1\"")
        ],
        [0; 3]
    );
}

#[test]
fn what_cannot_be_read_gets_one_error_that_names_the_cause() {
    let changed = |old: &str, new: &str| cube().replace(old, new).into_bytes();
    let (whole, mut flipped) = (gzipped(cube()), gzipped(cube()));
    flipped[whole.len() - 6] ^= 1;
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "gzip data is damaged"),
        (flipped, "gzip data is damaged"),
        (gzipped("tile {}"), "holds no BurrTools puzzle"),
        (gzipped(vec![b' '; 1 << 20]).repeat(65), "limit of 64 MiB"),
        (cube()[..200].into(), "not a sound BurrTools file"),
        (Vec::new(), "not a sound BurrTools file"),
        (changed("puzzle", "svg"), "starts with `svg`"),
        (changed("version=\"2\"", "version=\"3\""), "version 3"),
        (changed("type=\"0\"", "type=\"2\""), "spheres"),
        (changed("####<", "###<"), "lists 7 cells"),
        (changed("____##", "____#*"), "`*` is no cell"),
        (changed("____##", "____##99"), "colour 99"),
        (changed("____##", "____#+"), "variable cells"),
        (changed("____##", "______"), "no cells"),
        (changed("x=\"3\"", "x=\"4000000000\""), "the limit is"),
        (changed("x=\"3\"", "x=\"-3\""), "no whole number"),
        (changed("x=\"3\"", ""), "has no `x`"),
        (changed("id=\"1\"", "id=\"2\""), "no shape 2"),
        (changed("count=\"4\"", "min=\"4\" max=\"3\""), "no range"),
        (changed("id=\"0\"", "id=\"4294967295\""), "no problem to solve"),
    ] {
        let ran = solve(bytes);
        assert_eq!(ran.status, 2, "{cause}");
        assert!(
            matches!(&ran.diagnostics()[..], [only] if only.message.contains(cause)),
            "{cause}: {}",
            ran.out
        );
    }
}

#[test]
fn a_file_is_never_rewritten() {
    let desk = Desk::new().with("a.xmpuzzle", gzipped(cube()));
    assert_eq!(desk.run(&["fmt", "a.xmpuzzle"]).status, 2);
    assert_eq!(desk.run(&["check", "--fix", "a.xmpuzzle"]).status, 0);
    assert_eq!(desk.read("a.xmpuzzle"), gzipped(cube()));
}
