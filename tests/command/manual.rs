//! Runs the manual's examples: each `puzzle` block, and each `console` block with its output.

use std::fs::read_to_string;

use crate::{Desk, files_in, in_project};

/// Each fenced block of a page, with the words after its opening fence.
pub fn blocks(page: &str) -> Vec<(&str, &str)> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced.map(|block| block.split_once('\n').unwrap_or((block, ""))).collect()
}

fn pages() -> impl Iterator<Item = (String, String)> {
    let paths = files_in(&in_project("docs"), "md").into_iter().chain([in_project("README.md")]);
    paths.map(|path| (path.display().to_string(), read_to_string(path).unwrap()))
}

#[test]
fn every_spec_in_the_manual_runs_cleanly() {
    for (name, page) in pages() {
        let mut desk = Desk::new();
        for (tag, spec) in blocks(&page) {
            desk = with_file(desk, tag, spec);
            if !tag.starts_with("puzzle") || tag.contains("wrong") {
                continue;
            }
            let ran = desk.feed(&["run", "--format", "json", "-"], spec);
            assert_eq!((ran.status, ran.codes()), (0, vec![]), "{name}:\n{spec}\n{}", ran.out);
        }
    }
}

/// A block whose tag has a file's name, as `puzzle tray.puzzle` does, is that file from there on.
fn with_file(desk: Desk, tag: &str, block: &str) -> Desk {
    match tag.split(' ').skip(1).find(|word| word.contains('.')) {
        Some(file) => desk.with(file, format!("{block}\n")),
        None => desk,
    }
}

/// Each file that a recipe writes, with a text that it holds at least so many times.
#[cfg(unix)]
const RECIPES_SHOW: &[(&str, &str, usize)] = &[
    ("sheet.html", "<figure", 3),
    ("key.html", "mirror image", 1),
    ("sheet.svg", ">35.", 1),
    ("key.svg", " yes<", 11),
    ("box.svg", "find net: some", 1),
    ("box.svg", "stroke-dasharray", 1),
    ("cards.html", "<figure", 6),
    ("solutions.html", "<figure", 6),
    ("sensors.svg", "chosen source", 1),
];

#[cfg(unix)]
#[test]
fn every_recipe_works_as_it_is_typed() {
    let page = read_to_string(in_project("docs/recipes.md")).unwrap();
    let (mut desk, mut commands) = (Desk::new(), 0);
    for (tag, block) in blocks(&page) {
        desk = with_file(desk, tag, block);
        // The reader's own BurrTools file is not in the manual.
        if tag == "sh" && !block.contains(".xmpuzzle") {
            let ran = desk.shell(&block.replacen("puzzlespec", "\"$0\"", 1));
            assert_eq!(ran.status, 0, "{block}\n{}", ran.err);
            let words = Vec::from_iter(block.split_whitespace());
            for pair in
                words.windows(2).filter(|it| ["--svg", "--html", "--questions"].contains(&it[0]))
            {
                let made = String::from_utf8(desk.read(pair[1])).unwrap();
                for (file, text, times) in RECIPES_SHOW.iter().filter(|it| it.0 == pair[1]) {
                    assert!(made.matches(text).count() >= *times, "{file} lacks {text:?}");
                }
                assert!(made.contains("<path"), "{} has no picture", pair[1]);
            }
            commands += 1;
        }
    }
    assert!(commands >= 5);
}

#[test]
fn every_command_in_the_manual_prints_what_it_shows() {
    let mut commands = 0;
    for (name, page) in pages() {
        let mut desk = Desk::new();
        for (tag, block) in blocks(&page) {
            desk = with_file(desk, tag, block);
            for example in block.split("$ puzzlespec ").skip(1).filter(|_| tag == "console") {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let (command, input) = command
                    .split_once(" < ")
                    .map_or((command, vec![]), |(command, file)| (command, desk.read(file)));
                let mut words: Vec<&str> = command
                    .split('\'')
                    .zip([false, true].into_iter().cycle())
                    .flat_map(|(text, is_quoted)| {
                        if is_quoted { vec![text] } else { text.split_whitespace().collect() }
                    })
                    .collect();
                if words[0] == "run" {
                    words.extend(["--threads", "1"]);
                }
                let ran = desk.feed(&words, input);
                assert_eq!(lines(&(ran.out + &ran.err)), lines(shown), "{name}: {command}");
                commands += 1;
            }
        }
    }
    assert!(commands >= 8);
}

/// The lines with text, without the timings that a slow machine adds.
fn lines(text: &str) -> Vec<String> {
    let untimed = |line: &str| match line.rsplit_once(" [") {
        Some((answer, time)) if time.ends_with(" s]") => answer.to_owned(),
        _ => line.split(",\"seconds\"").next().unwrap().trim_end().to_owned(),
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(untimed).collect()
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for (name, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("http")) {
            assert!(
                std::path::Path::new(&name).with_file_name(target).exists(),
                "{name}: {target}"
            );
        }
    }
}
