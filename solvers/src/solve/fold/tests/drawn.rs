use super::plain::{self, PlainSolid};
use super::*;
use crate::model::fold::{Folding, NearMiss, Reason, Wanted};
use crate::model::{self, Stop};
use crate::solve::Shard;
use crate::solve::fold::verify::{Demands, verify};

fn foldings(model: &Model) -> Vec<Folding> {
    let folding = |solution| match solution {
        Solution::Folding(folding) => folding,
        other => panic!("no folding: {other:?}"),
    };
    run(model, Query::Find).1.into_iter().map(folding).collect()
}

fn reason(picture: &str, target: Target) -> Reason {
    match run(&Model::new(Some(drawn_net(picture)), vec![target], false), Query::Find).0 {
        Outcome::Impossible(Value::None, model::Reason::Fold(reason)) => reason,
        other => panic!("no reason: {other:?}"),
    }
}

fn enlarged(picture: &str, scale: i32) -> Shape {
    let small = Shape::drawn(picture);
    let within = Size::new(scale as usize, scale as usize, 1);
    let corner = |cell: Cell| Cell::new(cell.row * scale, cell.column * scale, 0);
    Shape::from_cells(
        small.cells().flat_map(|cell| within.cells().map(move |step| corner(cell) + step)),
    )
    .unwrap()
}

#[test]
fn eleven_of_the_35_hexominoes_fold_into_a_cube() {
    let folds = |net: &&Shape| foldings(&Model::new(Some(net_of(net)), vec![], false)).len() == 1;
    let hexominoes = polyominoes(6);
    assert_eq!((hexominoes.len(), hexominoes.iter().filter(folds).count()), (35, 11));
}

#[test]
fn unfolded_solids_fold_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut solids = vec![Shape::drawn("###/#.#/###")];
    for _ in 0..12 {
        solids.push(block(random.usize(1..=2), random.usize(1..=3), random.usize(1..=3)));
        solids.push(random_polycube(random.usize(3..=7), &mut random));
    }
    for solid in solids {
        let plain = PlainSolid::new(&solid);
        let (net, is_cut) =
            std::iter::repeat_with(|| plain.unfold(&mut random)).flatten().next().unwrap();
        assert_eq!(
            foldings(&model(Some(&net), std::slice::from_ref(&solid), is_cut)).len(),
            1,
            "{net:?}"
        );
        let count = number(run(&model(Some(&net), &[solid], false), Query::Count).0);
        assert_eq!(count, plain::count(&net, &[&plain], false), "{net:?}");
    }
}

#[test]
fn counts_agree_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(2);
    let solids = [block(1, 1, 3), Shape::drawn("##/#.")];
    let plain = solids.each_ref().map(PlainSolid::new);
    let (mut common, mut helped_by_cuts) = (0, 0);
    for round in 0..40 {
        let Some((net, _)) = plain[round % 2].unfold(&mut random) else { continue };
        let chosen = [&[0][..], &[1], &[0, 1], &[1, 0], &[1, 1], &[0, 1, 0]][random.usize(..6)];
        let [uncut, cut] = [false, true].map(|allows_cuts| {
            let model = model(
                Some(&net),
                &Vec::from_iter(chosen.iter().map(|&at| solids[at].clone())),
                allows_cuts,
            );
            let expected = plain::count(
                &net,
                &Vec::from_iter(chosen.iter().map(|&at| &plain[at])),
                allows_cuts,
            );
            assert_eq!(number(run(&model, Query::Count).0), expected, "{net:?} {chosen:?}");
            assert_eq!(foldings(&model).len(), if expected > 0 { chosen.len() } else { 0 });
            expected
        });
        common += usize::from(cut > 0 && chosen.contains(&0) && chosen.contains(&1));
        helped_by_cuts += usize::from(cut > uncut);
    }
    assert!(common > 0 && helped_by_cuts > 0, "{common} {helped_by_cuts}");
}

#[test]
fn several_solids_get_the_same_cuts() {
    let boxes = [block(1, 1, 5), block(1, 2, 3)];
    let net = Shape::drawn("####...../#..#...../##.##..#./.########/.#..#.#..");
    let glued = |folding: &Folding| BTreeSet::from_iter(folding.seams.iter().flatten().copied());
    let [first, second] = &foldings(&model(Some(&net), &boxes, true))[..] else { panic!() };
    assert_eq!(glued(first), glued(second));
    assert!(glued(first).iter().any(|edge| net.contains(edge.cell + edge.side.step())));

    let net = Shape::drawn("####.../#..###./######./.######/....##.");
    let found = [&boxes[..1], &boxes[1..], &boxes]
        .map(|solids| foldings(&model(Some(&net), solids, true)).len());
    assert_eq!(found, [1, 1, 0]);
}

#[test]
fn any_box_names_each_that_works() {
    let net = Shape::drawn("##.#.../.#####./.######/.####.#/..#.##.");
    for allows_cuts in [false, true] {
        let found = foldings(&Model::new(Some(net_of(&net)), vec![Target::AnyBox], allows_cuts));
        let sizes = Vec::from_iter(found.iter().map(|folding| folding.size.to_array()));
        assert_eq!(sizes, [[1, 1, 5], [1, 2, 3]]);
    }
}

#[test]
fn only_a_chiral_solid_can_have_the_printed_side_in() {
    let mut random = fastrand::Rng::with_seed(3);
    let screw = [Shape::drawn("##/#.|.#/..")];
    let mirror = Symmetry::all()
        .find(|symmetry| symmetry.keeps_layers() && !symmetry.is_rotation())
        .unwrap();
    let plain = PlainSolid::new(&screw[0]);
    let mut insides = 0;
    for (net, is_cut) in std::iter::repeat_with(|| plain.unfold(&mut random)).flatten().take(20) {
        let is_out = |net: &Shape| foldings(&model(Some(net), &screw, is_cut))[0].printed_side_out;
        assert!(is_out(&net) || is_out(&net.transformed(mirror)));
        insides += usize::from(!is_out(&net));
    }
    assert!(insides > 0);
}

#[test]
fn opposite_labels_are_gathered_from_every_folding() {
    let opposite = |picture, label: &str, allows_cuts| {
        let model = Model::new(
            Some(drawn_net(picture)),
            vec![Target::Box(Size::new(1, 2, 1))],
            allows_cuts,
        );
        let (outcome, solutions) = run(&model, Query::Opposite { label: label.into() });
        assert_eq!(solutions.len(), 1);
        outcome
    };
    let label = |text: &str| Outcome::Solved(Value::Label(text.into()));
    for allows_cuts in [false, true] {
        assert_eq!(opposite("..z./abcd/efgh/y...", "e", allows_cuts), label("g"));
        assert_eq!(opposite("..z./abcd/afgh/y...", "a", allows_cuts), label("c or g"));
    }
    assert_eq!(opposite("a..b../cdefgh/i..j..", "c", false), label("e or f or g"));
}

#[test]
fn each_reason_has_its_witness() {
    let cell = |row, column| Cell::new(row, column, 0);
    let near_miss = |squares| NearMiss { target: 0, size: Size::new(1, 1, 1), squares };
    let area = |squares, below, above| Reason::Area {
        target: 0,
        squares,
        wanted: Wanted::Nearest { below, above },
    };
    assert_eq!(reason("..", Target::Cube), area(0, None, 6));
    assert_eq!(reason("#######", Target::Cube), area(7, Some(6), 24));
    assert_eq!(reason("######/######", Target::AnyBox), area(12, Some(10), 14));
    assert_eq!(
        reason("#..../.####/.#...", Target::Cube),
        Reason::Disconnected(cell(0, 0), cell(1, 1))
    );
    assert_eq!(
        reason(".#.#/####", Target::Cube),
        Reason::Overlap(near_miss([cell(0, 1), cell(0, 3)]))
    );
    assert!(matches!(reason("##../####", Target::Cube), Reason::NeedsCut(_)));
}

#[test]
fn large_nets_fold_and_say_why_not() {
    let cross = enlarged(".#../####/.#..", 100);
    for allows_cuts in [false, true] {
        let found = foldings(&Model::new(Some(net_of(&cross)), vec![], allows_cuts));
        assert_eq!((found[0].seams.len(), found[0].printed_side_out), (700, true));
    }
    let two_lids = Model::new(Some(net_of(&enlarged(".#.#/####", 100))), vec![], false);
    let outcome = run(&two_lids, Query::Find).0;
    assert!(matches!(outcome, Outcome::Impossible(_, model::Reason::Fold(Reason::Overlap(_)))));
}

#[test]
fn the_context_is_obeyed() {
    let model = Model::new(Some(net_of(&block(20, 30, 1))), vec![], true);
    let stop = |context: Context| match run_in(&context, &model, Query::Count).0 {
        Outcome::Stopped { cause, .. } => cause,
        other => panic!("no stop: {other:?}"),
    };
    assert_eq!(stop(Context { memory: 50_000, ..Context::default() }), Stop::Memory);
    assert_eq!(
        stop(Context { cancelled: Arc::new(true.into()), ..Context::default() }),
        Stop::Cancelled
    );
    let second_shard = Context { shard: Shard { index: 1, count: 2 }, ..Context::default() };
    assert_eq!(number(run_in(&second_shard, &model, Query::Count).0), 0);
}

#[test]
fn the_verifier_rejects_spoilt_foldings() {
    let sound = foldings(&Model::new(Some(drawn_net(".#../####/.#..")), vec![], false)).remove(0);
    let spoilers: [fn(&mut Folding); 6] = [
        |folding| folding.printed_side_out = false,
        |folding| folding.faces[0].top = folding.faces[0].top.opposite(),
        |folding| folding.faces[0].side = folding.faces[1].side,
        |folding| folding.size.layers = 2,
        |folding| folding.seams.truncate(6),
        |folding| folding.seams[0][1] = folding.seams[1][1],
    ];
    assert_eq!(verify(&sound, Demands::default(), &Context::default()), Ok(()));
    for spoil in spoilers {
        let mut folding = sound.clone();
        spoil(&mut folding);
        assert_eq!(
            verify(
                &folding,
                Demands { may_be_cut: true, ..Demands::default() },
                &Context::default()
            ),
            Err(Stop::Unverified)
        );
    }
}
