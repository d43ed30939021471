use std::ops::ControlFlow;
use std::sync::Arc;

use super::*;
use crate::geometry::Grid;
use crate::model::Task;
use crate::model::fold::{Net, Target};
use crate::report::fold::understood::reading;
use crate::solve::{Context, Sink, solve};

/// Folds a picture in which each character stands for a block of squares with that label.
fn shown(picture: &str, scale: usize, target: Target, allows_cuts: bool) -> String {
    let widened =
        |row: &str| row.chars().map(|symbol| symbol.to_string().repeat(scale)).collect::<String>();
    let rows: Vec<String> = picture.split('/').flat_map(|row| vec![widened(row); scale]).collect();
    let labels = (0..128u8).map(|code| (code != b'.').then(|| char::from(code).to_string().into()));
    let net = Net::new(Arc::new(Grid::drawn(&rows.join("/"), u32::from)), labels.collect());
    let model = Model::new(Some(net), vec![target], allows_cuts);
    let mut text = reading(&model) + "\n";
    let sink = Sink::new(|found| {
        text += &solution(&model, &Query::Find, &found, Paint::Plain, usize::MAX);
        ControlFlow::Continue(())
    });
    solve(Task::Fold(&model, &Query::Find), &Context::default(), &sink);
    drop(sink);
    text
}

#[test]
fn a_small_net_is_drawn_beside_its_faces() {
    let expected = "\
3 x 4 grid: 6 squares, 6 outside
folds into the 1 x 1 x 1 cube, printed side out
. 1 . .      . U . .
2 3 5 4  ->  W S E N
. 6 . .      . D . .
U up, D down, N north, E east, S south, W west
glue 7 pairs of edges:
  north of (1, 2)  to  north of (2, 4)
  east  of (1, 2)  to  north of (2, 3)
  west  of (1, 2)  to  north of (2, 1)
  south of (2, 1)  to  west  of (3, 2)
  west  of (2, 1)  to  east  of (2, 4)
  south of (2, 3)  to  east  of (3, 2)
  south of (2, 4)  to  south of (3, 2)
";
    assert_eq!(shown(".1../2354/.6..", 1, Target::Cube, false), expected);
}

#[test]
fn a_large_net_is_drawn_by_blocks_and_its_seams_run_together() {
    let expected = "\
150 x 200 grid: 15000 squares, 15000 outside
folds into the 50 x 50 x 50 cube, printed side out
row \\ column 1..50 51..100 101..150 151..200
1..50        .     U       .        .
51..100      W     S       E        N
101..150     .     D       .        .
U up, D down, N north, E east, S south, W west
glue 7 pairs of edges:
  north of (1, 51)..(1, 100)       to  north of (51, 200)..(51, 151)
  west  of (1, 51)..(50, 51)       to  north of (51, 1)..(51, 50)
  east  of (1, 100)..(50, 100)     to  north of (51, 150)..(51, 101)
  west  of (51, 1)..(100, 1)       to  east  of (51, 200)..(100, 200)
  south of (100, 1)..(100, 50)     to  west  of (150, 51)..(101, 51)
  south of (100, 101)..(100, 150)  to  east  of (101, 100)..(150, 100)
  south of (100, 151)..(100, 200)  to  south of (150, 100)..(150, 51)
";
    assert_eq!(shown(".#../####/.#..", 50, Target::Cube, false), expected);
}

#[test]
fn a_polycube_has_numbered_cubes_and_cuts_are_named() {
    let bar = Target::Solid(Arc::new(Shape::drawn("###")));
    let expected = "\
4 x 5 grid: 14 squares, 6 outside
folds into the solid of 3 cubes, printed side out
# # # # #      U2 N1 N2 N3 E3
# . . # .      U1 .  .  U3 .
# # # # .  ->  W1 S1 S2 S3 .
# . # # .      D1 .  D2 D3 .
U up, D down, N north, E east, S south, W west
cube 1 is (1, 1, 1), cube 2 is (1, 2, 1), cube 3 is (1, 3, 1)
cut (1, 1) from (1, 2)
glue 11 pairs of edges:
  north of (1, 1)          to  west  of (2, 4)
  east  of (1, 1)..(2, 1)  to  north of (3, 3)..(3, 2)
  west  of (1, 1)..(2, 1)  to  south of (1, 3)..(1, 2)
  north of (1, 2)          to  west  of (4, 1)
  west  of (1, 2)          to  west  of (3, 1)
  north of (1, 3)..(1, 4)  to  south of (4, 3)..(4, 4)
  north of (1, 5)          to  east  of (4, 4)
  east  of (1, 5)          to  east  of (3, 4)
  south of (1, 5)          to  east  of (2, 4)
  south of (3, 2)          to  east  of (4, 1)
  south of (4, 1)          to  west  of (4, 3)
";
    assert_eq!(shown("#####/#..#./####./#.##.", 1, bar, true), expected);
}
