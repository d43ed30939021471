//! A judge's input as a spec.

use super::input::Instance;
use super::problem::{ProblemKind, WALLS, is_die};

/// A spec that asks what the problem asks.
pub(crate) fn to_spec(problem: ProblemKind, instances: &[Instance]) -> String {
    let puzzles: Vec<String> = instances.iter().map(|instance| puzzle(problem, instance)).collect();
    puzzles.join("\n")
}

fn puzzle(problem: ProblemKind, instance: &Instance) -> String {
    let choose = format!("choose {}", instance.choose);
    let safe = format!("maximize safe with {WALLS} walls");
    let (kind, statements): (&str, &[&str]) = match problem {
        ProblemKind::OppositeFace if is_die(instance) => {
            ("fold", &["into box 1 x 1 x 1", "find opposite of 1"])
        }
        ProblemKind::OppositeFace => (
            "fold",
            &[
                "// This is no die: it does not hold each of 1 to 6 once.",
                "into box 1 x 1 x 1",
                "find",
            ],
        ),
        ProblemKind::ThreeNets => ("fold", &["into box 1 x 1 x 1", "find"]),
        ProblemKind::Pentominoes => ("tile", &["pieces pentominoes", "find"]),
        ProblemKind::LeastTime => ("spread", &[&choose, "minimize time"]),
        ProblemKind::LeastTimeToAll => ("spread", &[&choose, "reach candidates", "minimize time"]),
        ProblemKind::ThreeWalls => ("spread", &["legend { source: 2 }", &safe]),
        ProblemKind::Tray | ProblemKind::StackedTrays => {
            ("spread", &["legend { source: 1 / wall: -1 }", "minimize time"])
        }
    };
    let statements: String =
        statements.iter().map(|statement| format!("    {statement}\n")).collect();
    format!("{kind} {{\n    grid {{\n{}    }}\n{statements}}}\n", picture(instance))
}

fn picture(instance: &Instance) -> String {
    let (size, values) = (instance.grid.size(), instance.grid.values());
    let width = if values.contains(&-1) { 2 } else { 1 };
    // One column has no spaces between its cells, so only a comma keeps `-1` in one piece.
    let end = if size.columns == 1 && width == 2 { ",\n" } else { "\n" };
    let row = |row: &[i8]| {
        let cells: Vec<String> = row.iter().map(|value| format!("{value:<width$}")).collect();
        format!("        {}{end}", cells.join(" ").trim_end())
    };
    let layer = |layer: &[i8]| layer.chunks(size.columns).map(row).collect::<String>();
    values.chunks(size.rows * size.columns).map(layer).collect::<Vec<_>>().join("        ---\n")
}
