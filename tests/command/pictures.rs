//! `--svg` and `--html`, read back as XML. What needs a browser is in `tests/browser`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;
use roxmltree::{Document, Node};

const STRIP: &str = "tile { grid 2 x 2; pieces any domino }";

fn run(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlespec"));
    command.current_dir(folder).args(["run", "--threads", "1"]).args(arguments);
    command
}

/// The SVG and the HTML of a command that ends with this status.
fn pictures(arguments: &[&str], input: &str, status: i32) -> [String; 2] {
    let folder = tempfile::tempdir().unwrap();
    let [svg, html] = ["a.svg", "a.html"].map(|name| folder.path().join(name));
    let mut command = run(Path::new(env!("CARGO_MANIFEST_DIR")), arguments);
    command
        .arg("--svg")
        .arg(&svg)
        .arg("--html")
        .arg(&html)
        .write_stdin(input)
        .assert()
        .code(status);
    [svg, html].map(|path| fs::read_to_string(path).unwrap())
}

fn svg_of(spec: &str) -> String {
    let [svg, _] = pictures(&["-"], spec, 0);
    svg
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().into()).collect()
}

fn assert_says(svg: &str, words: &str) {
    let all = texts(svg).join(" ");
    assert!(all.contains(words), "`{words}` is not in: {all}");
}

fn number(node: Node<'_, '_>, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// The shade of each cell of the first board, by row and column from its top left corner.
fn shades(svg: &str) -> BTreeMap<(i32, i32), usize> {
    let document = Document::parse(svg).unwrap();
    let is_fill =
        |node: &Node<'_, '_>| node.has_tag_name("path") && node.has_attribute("data-shade");
    let fills = document.descendants().find(is_fill).unwrap().next_siblings().filter(is_fill);
    let mut runs = Vec::new();
    for fill in fills {
        for run in fill.attribute("d").unwrap().split_terminator('z') {
            let lengths: Vec<i32> =
                run[1..].split([' ', 'h', 'v']).map(|length| length.parse().unwrap()).collect();
            runs.push((lengths, number(fill, "data-shade") as usize));
        }
    }
    let [left, top] = [0, 1].map(|axis| runs.iter().map(|(run, _)| run[axis]).min().unwrap());
    let cells = runs.iter().flat_map(|(run, shade)| {
        let (row, column) = ((run[1] - top) / run[3], (run[0] - left) / run[3]);
        (0..run[2] / run[3]).map(move |step| ((row, column + step), *shade))
    });
    cells.collect()
}

/// The same as rows of digits, with the least shade as 0 and `.` for no shade.
fn shading(svg: &str) -> String {
    let cells = shades(svg);
    let mut used = Vec::from_iter(cells.values());
    used.sort_unstable();
    used.dedup();
    let last = |axis: fn(&(i32, i32)) -> i32| cells.keys().map(axis).max().unwrap();
    let digit = |cell| {
        cells.get(&cell).map_or(".".into(), |shade| used.binary_search(&shade).unwrap().to_string())
    };
    let row = |row| String::from_iter((0..=last(|cell| cell.1)).map(|column| digit((row, column))));
    Vec::from_iter((0..=last(|cell| cell.0)).map(row)).join("/")
}

#[test]
fn each_piece_has_one_colour_that_no_neighbour_has() {
    for spec in ["tile { grid 6 x 10; pieces pentominoes }", "tile { grid 9 x 8; pieces any L3 }"] {
        let output = run(Path::new("."), &["-e", spec, "--format", "json"]).output().unwrap();
        let first_line = output.stdout.split(|&byte| byte == b'\n').next().unwrap();
        let record: serde_json::Value = serde_json::from_slice(first_line).unwrap();
        let mut owners = BTreeMap::new();
        for (owner, placement) in
            record["solution"]["tiling"]["placements"].as_array().unwrap().iter().enumerate()
        {
            let cells: Vec<[i32; 3]> = serde_json::from_value(placement["cells"].clone()).unwrap();
            owners.extend(cells.iter().map(|cell| ((cell[0] - 1, cell[1] - 1), owner)));
        }
        let shades = shades(&svg_of(spec));
        assert!(shades.keys().eq(owners.keys()));
        for (&(row, column), owner) in &owners {
            for next in [(row + 1, column), (row, column + 1)]
                .iter()
                .filter(|next| owners.contains_key(next))
            {
                assert_eq!(
                    owners[next] == *owner,
                    shades[next] == shades[&(row, column)],
                    "{spec}"
                );
            }
        }
    }
}

#[test]
fn a_solid_is_drawn_layer_by_layer() {
    let texts = texts(&svg_of("tile { grid 3 x 3 x 3; pieces soma }"));
    for word in ["layer 1", "layer 2", "layer 3", "V", "L", "T", "Z", "A", "B", "P"] {
        assert!(texts.iter().any(|text| text == word), "{word}");
    }
}

#[test]
fn a_calendar_shows_the_date_that_it_leaves() {
    let texts = texts(&svg_of(
        "tile { grid { a b c / d 1 f }; legend { open: others }; leave a, d; pieces any domino }",
    ));
    assert_eq!(texts[3..], ["a", "d"]);
}

#[test]
fn seam_numbers_match_and_stand_inside_the_paper() {
    let svg = svg_of("fold { grid { ..#. / #### / ..#. } }");
    let document = Document::parse(&svg).unwrap();
    let paper = document.descendants().find(|node| node.has_attribute("data-paper")).unwrap();
    let mut edges = BTreeMap::<&str, Vec<String>>::new();
    for text in paper.descendants().filter(|node| node.has_tag_name("text")) {
        let [x, y] = ["x", "y"].map(|axis| (number(text, axis) - 2.0) / 80.0);
        let sides =
            [(y.fract(), 'N'), (1.0 - x.fract(), 'E'), (1.0 - y.fract(), 'S'), (x.fract(), 'W')];
        let (_, side) = sides.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        edges.entry(text.text().unwrap()).or_default().push(format!(
            "{}{}{side}",
            y.ceil(),
            x.ceil()
        ));
    }
    let mut seams = Vec::from_iter(edges.values().map(|pair| pair.join("-")));
    seams.sort();
    assert_eq!(
        seams,
        ["13E-24N", "13N-21N", "13W-22N", "21S-33S", "21W-24E", "22S-33W", "24S-33E"]
    );
}

#[test]
fn only_an_inner_edge_is_a_valley() {
    let cube = svg_of("fold { find net }");
    assert!(cube.contains("mountain fold") && !cube.contains("valley fold"));
    assert_says(&svg_of("fold { into solid { XX / X. }; find net }"), "mountain fold valley fold");
}

#[test]
fn a_spread_has_a_shade_for_each_tick() {
    let svg = svg_of("spread { grid { *.# / ..#  / #.. } }");
    assert_eq!(shading(&svg), "120/230/045");
    assert_says(&svg, "tick 0 4 source wall");
    let svg = svg_of("spread { grid { *.. }; maximize safe with 1 wall }");
    assert_says(&svg, "source new wall safe");
}

#[test]
fn a_reason_shows_its_colouring_or_its_cells() {
    let svg = svg_of("tile { grid 4 x 4; leave (1, 1), (4, 4); pieces any domino }");
    assert!([".101/1010/0101/101.", ".010/0101/1010/010."].contains(&&*shading(&svg)));
    assert_says(&svg, "‘domino’ has exactly 1 of its 2 cells shaded");
    assert_eq!(shading(&svg_of("fold { grid { #..# / #### } }")), "1..1/0000");
    assert_eq!(shading(&svg_of("spread { grid { *.#. } }")), "2201");
}

#[test]
fn a_count_shows_its_board_unless_a_solution_does() {
    let boards = |queries| svg_of(&format!("tile {{ grid 2 x 3; pieces any domino; {queries} }}"));
    assert_eq!(shading(&boards("count")), "000/000");
    assert_says(&boards("count"), "count: 3 any domino");
    assert_eq!(boards("count; find").matches("crispEdges").count(), 1);
}

#[test]
fn a_long_list_and_a_long_sweep_state_their_caps() {
    let [svg, html] = pictures(&["-"], "tile { grid 2 x 12; pieces any domino; list }", 0);
    assert_says(&svg, "showing the first 60 of 233 solutions");
    assert_eq!(html.matches("<figure").count(), 60);
    let svg = svg_of("spread for n in 1..610 { grid { *. } }");
    assert_says(&svg, "the sheet is full after 600 answers, and leaves out 10 more");
}

#[test]
fn a_million_cells_make_a_small_file() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row =
        || String::from_iter((0..999).map(|_| if random.u8(..10) < 3 { '#' } else { '?' }));
    let rows = String::from_iter(
        (0..1000).map(|at| format!("{}{}\n", if at == 500 { '*' } else { '.' }, row())),
    );
    for file in pictures(&["-"], &format!("spread {{ grid {{\n{rows}}} }}"), 0) {
        assert!(file.len() < 1 << 20 && file.matches('<').count() < 300, "{} bytes", file.len());
        assert!(
            file.contains(" xlink:href=\"data:image/png") && !file.contains(" href=\"data:image")
        );
    }
}

#[test]
fn odd_grids_are_drawn() {
    for (spec, words) in [
        ("tile { grid 1 x 1 x 300; pieces any monomino }", "the first 256 of 300 layers"),
        ("tile { grid 1 x 5000; pieces any domino }", "not to scale; drawn from an even sample"),
        ("tile { legend { wall: # }; grid { ## }; pieces domino }", "none (area)"),
        ("fold { grid { .. } }", "none (area)"),
        ("spread { grid { * } }", "minimize time: 0"),
    ] {
        assert_says(&svg_of(spec), words);
    }
}

#[test]
fn names_and_labels_stay_text() {
    let name = "</script><b a='&amp;'>]]>\u{1b}\u{202e}\u{ffff}日本";
    let spec = format!(
        "fold \"{name}\" {{ legend {{ face: ' others }}; grid {{\n. . <b> .\n& </g> 日 '\n. . <!-- .\n}} }}"
    );
    let [svg, html] = pictures(&["-"], &spec, 0);
    assert_says(&svg, "</script><b a='&amp;'>]]>␛\u{fffd}\u{fffd}日本");
    assert_says(&svg, "<b> & </g> 日 ' <!--");
    assert_eq!(html.matches("</script>").count(), 1);
    assert!(!html.contains("<b>") && !html.contains("<!--") && !html.contains('\u{1b}'));
}

const ENDLESS: &str = "tile { grid 12 x 12; pieces any domino; list; count }";

#[test]
fn a_query_that_runs_out_of_time_is_drawn() {
    let [svg, _] = pictures(&["-", "--timeout", "0.2"], ENDLESS, 3);
    assert_says(&svg, "list: stopped by the timeout");
    assert_eq!(shades(&svg).len(), 144);
}

#[test]
fn a_command_that_is_cut_short_draws_what_it_found() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_puzzlespec"));
    command.current_dir(&folder).args(["run", "-e", ENDLESS, "--svg", "a.svg"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut vec![0; 100_000]).unwrap();
    child.wait().unwrap();
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert_says(&svg, "showing the first 60 of the");
    assert_says(&svg, "solutions that were found before it stopped");
    assert_says(&svg, "the queries after these were not run");
}

#[test]
fn a_path_that_will_not_do_is_refused_before_solving() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.txt", "tile { grid from \"map.txt\"; pieces domino }"),
        ("map.txt", ".."),
        ("bad.txt", "tile {"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    fs::hard_link(folder.path().join("a.txt"), folder.path().join("link.svg")).unwrap();
    for (arguments, objection) in [
        ("--svg ./a.txt", "it is one of the inputs"),
        ("--html map.txt", "it is one of the inputs"),
        ("--svg link.svg", "it is one of the inputs"),
        ("bad.txt --svg bad.txt", "it is one of the inputs"),
        ("--svg other.puzzle", "that is the name of a spec"),
        ("--svg new.svg --html ./new.svg", "another output goes there"),
        ("--svg new.svg --html missing/a.html", "there is no such folder"),
        ("--svg .", "it is a folder"),
        ("--svg -", "standard output carries the answers"),
    ] {
        let refusal =
            run(folder.path(), &["a.txt"]).args(arguments.split(' ')).assert().code(2).stdout("");
        let message = String::from_utf8_lossy(&refusal.get_output().stderr);
        assert!(message.contains(objection), "{arguments}: {message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn a_spec_with_errors_and_a_failed_expectation_stand_out() {
    let failing = "tile { grid 2 x 2; pieces any domino; count expect 3 }";
    let [svg, html] = pictures(&["-", "-e", failing], "tile {", 2);
    assert_says(&svg, "‘<stdin>’ has errors, so its puzzles are missing");
    assert!(html.contains("class=\"warning\">‘&lt;stdin&gt;’ has errors"));
    assert!(svg.contains("fill=\"#b3261e\" font-weight=\"bold\">count: 2 ✗ expected 3<"));
}

#[test]
fn a_worksheet_takes_its_format_from_its_name() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.SVG", "<?xml"), ("a.html", "<!doctype html>")] {
        run(folder.path(), &["-e", STRIP, "--questions", name, "--cell-size", "12.5"])
            .assert()
            .success();
        let sheet = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(
            sheet.starts_with(start) && sheet.contains("mm\" ") && !sheet.contains("find: some")
        );
    }
    for refused in [
        "--questions a.pdf",
        "--cell-size 10",
        "--svg b.svg --cell-size 0",
        "--svg b.svg --questions b.svg",
    ] {
        run(folder.path(), &["-e", STRIP]).args(refused.split(' ')).assert().code(2).stdout("");
    }
}

#[test]
fn an_old_picture_stays_until_there_is_a_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, old) = (folder.path().join("a.svg"), "old".repeat(10_000));
    fs::write(&path, &old).unwrap();
    run(folder.path(), &["-e", "tile {", "--svg", "a.svg"]).assert().code(2);
    assert_eq!(fs::read_to_string(&path).unwrap(), old);
    run(folder.path(), &["-e", STRIP, "--svg", "a.svg"]).assert().success();
    assert_says(&fs::read_to_string(&path).unwrap(), "find: some");
}
