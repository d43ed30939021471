//! Views, against a cube that is folded and turned as a list of six labels.

use super::*;
use crate::geometry::Side;
use crate::model::fold::{Reason, Sight, ViewFault};

const SIDES: [Side; 6] =
    [Side::Top, Side::Front, Side::Right, Side::Bottom, Side::Back, Side::Left];
/// The labels in the order of [`SIDES`].
type Cube = [char; 6];

/// The first square lies on top, with the paper's south in front and its east on the right.
fn fold(net: &Net) -> Option<Cube> {
    let across = |side: usize| (side + 3) % 6;
    let (mut cube, mut done) = ([' '; 6], Vec::new());
    let mut pending = vec![(net.squares().next()?, [0, 1, 2])];
    while let Some((cell, [side, south, east])) = pending.pop() {
        let Some(label) = net.label(cell).filter(|_| !done.contains(&cell)) else { continue };
        cube[side] = label.chars().next()?;
        done.push(cell);
        pending.extend([
            (cell + Direction::South.step(), [south, across(side), east]),
            (cell + Direction::North.step(), [across(south), side, east]),
            (cell + Direction::East.step(), [east, south, across(side)]),
            (cell + Direction::West.step(), [across(east), south, side]),
        ]);
    }
    Some(cube).filter(|cube| !cube.contains(&' '))
}

fn turns(cube: Cube) -> BTreeSet<Cube> {
    let spun =
        |[top, front, right, bottom, back, left]: Cube| [top, right, back, bottom, left, front];
    let tipped =
        |[top, front, right, bottom, back, left]: Cube| [front, bottom, right, back, top, left];
    (0..8).fold(BTreeSet::from([cube]), |all, _| {
        all.into_iter().flat_map(|cube| [cube, spun(cube), tipped(cube)]).collect()
    })
}

fn shown(net: &Net, solution: &Solution) -> Cube {
    let Solution::View(view) = solution else { panic!("no view: {solution:?}") };
    SIDES.map(|side| net.label(view.face(side).cell).unwrap().chars().next().unwrap())
}

#[test]
fn views_are_the_turns_of_the_folded_cube() {
    let (mut random, mut faults) = (fastrand::Rng::with_seed(6), BTreeSet::new());
    let nets = polyominoes(6).into_iter().filter(|net| {
        run(&Model::new(Some(net_of(net)), vec![], false), Query::Find).0
            == Outcome::Solved(Value::Some)
    });
    for (shape, mut labels) in nets.flat_map(|net| {
        ["abcdef", "aabcde", "aabbcc"].map(|it| (net.clone(), it.as_bytes().to_vec()))
    }) {
        let turn =
            random.choice(Vec::from_iter(Symmetry::all().filter(|turn| turn.keeps_layers())));
        let shape = shape.transformed(turn.unwrap());
        random.shuffle(&mut labels);
        let mut unused = labels.iter().copied().map(char::from);
        let symbols = shape
            .size()
            .cells()
            .map(|cell| if shape.contains(cell) { unused.next().unwrap() } else { '.' });
        let rows = Vec::from_iter(
            Vec::from_iter(symbols).chunks(shape.size().columns).map(String::from_iter),
        );
        let net = drawn_net(&rows.join("/"));
        let (cube, model) = (fold(&net).unwrap(), Model::new(Some(net.clone()), vec![], false));
        let cubes = turns(cube);

        let (outcome, views) = run(&model, Query::ListViews { limit: None });
        let triples = BTreeSet::from_iter(cubes.iter().map(|cube| cube[..3].to_vec()));
        assert!(views.iter().all(|view| cubes.contains(&shown(&net, view))), "{rows:?}");
        assert_eq!(
            BTreeSet::from_iter(views.iter().map(|view| shown(&net, view)[..3].to_vec())),
            triples
        );
        assert_eq!([number(outcome), views.len()], [triples.len(); 2]);

        for _ in 0..30 {
            let mut sides = Vec::from_iter(0..6);
            random.shuffle(&mut sides);
            sides.truncate(random.usize(1..=4));
            let wanted = [0; 6].map(|_| char::from(labels[random.usize(..6)]));
            let fits = |cube: &Cube| sides.iter().all(|&side| cube[side] == wanted[side]);
            let sights =
                sides.iter().map(|&side| Sight { side: SIDES[side], label: wanted[side].into() });
            match run(&model, Query::FindView(sights.collect())) {
                (Outcome::Solved(Value::Some), views) => {
                    let view = shown(&net, &views[0]);
                    assert!(cubes.contains(&view) && fits(&view), "{rows:?}");
                }
                (Outcome::Impossible(_, crate::model::Reason::Fold(Reason::View(fault))), _) => {
                    assert!(!cubes.iter().any(fits), "{rows:?} {wanted:?} {sides:?}");
                    faults.insert(check(fault, &net, &cubes, fits));
                }
                other => panic!("{other:?}"),
            }
        }
    }
    assert!(faults.len() >= 4, "{faults:?}");
}

/// Checks that what a fault says is true, and gives its name.
fn check(
    fault: ViewFault,
    net: &Net,
    cubes: &BTreeSet<Cube>,
    fits: impl Fn(&Cube) -> bool,
) -> &'static str {
    let label = |cell| net.label(cell).unwrap().chars().next().unwrap();
    let can_show = |sights: &[(Side, Cell)]| {
        let shows = |cube: &Cube, &(side, cell): &(Side, Cell)| {
            SIDES.iter().zip(cube).any(|it| it == (&side, &label(cell)))
        };
        cubes.iter().any(|cube| sights.iter().all(|sight| shows(cube, sight)))
    };
    let (name, holds) = match fault {
        ViewFault::Twice(cell) => {
            ("twice", net.squares().filter(|&it| label(it) == label(cell)).count() == 1)
        }
        ViewFault::Opposite([one, other]) => {
            ("opposite", !can_show(&[(Side::Top, one), (Side::Front, other)]))
        }
        ViewFault::Beside([one, other]) => {
            ("beside", !can_show(&[(Side::Top, one), (Side::Bottom, other)]))
        }
        ViewFault::MirrorImage { given: [first, second], instead } => {
            let mirrored = |&[top, front, right, bottom, back, left]: &Cube| {
                [top, front, left, bottom, back, right]
            };
            (
                "mirror",
                can_show(&[first, second, instead])
                    && cubes.iter().any(|cube| fits(&mirrored(cube))),
            )
        }
        ViewFault::Pointing => ("pointing", false),
        ViewFault::NoTurn => ("no turn", BTreeSet::from_iter(net.squares().map(label)).len() < 6),
    };
    assert!(holds, "{fault:?}");
    name
}
