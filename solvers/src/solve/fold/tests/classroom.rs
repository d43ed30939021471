//! Open boxes and whole faces.

use super::nets::list_in;
use super::plain::{self, PlainSolid};
use super::*;

fn open(rows: usize, columns: usize, layers: usize) -> Target {
    Target::OpenBox(Size::new(rows, columns, layers))
}

fn closed(shape: Shape) -> Target {
    Target::Solid(Arc::new(shape))
}

#[derive(Clone, Copy, Debug)]
struct Rules {
    allows_cuts: bool,
    keeps_faces: bool,
}

impl Rules {
    fn all() -> impl Iterator<Item = Self> {
        (0..4).map(|bits| Self { allows_cuts: bits & 1 == 1, keeps_faces: bits & 2 == 2 })
    }

    fn model(self, net: Option<&Shape>, targets: &[Target]) -> Model {
        Model::new(net.map(net_of), targets.into(), self.allows_cuts)
            .keeping_faces(self.keeps_faces)
    }

    fn plain(self, target: &Target) -> PlainSolid {
        let mut solid = match target {
            Target::OpenBox(size) => PlainSolid::open(*size),
            Target::Solid(shape) => PlainSolid::new(shape),
            other => panic!("no plain form: {other:?}"),
        };
        solid.keeps_faces = self.keeps_faces;
        solid
    }

    /// They must be as many as `count nets` says.
    fn nets(self, targets: &[Target]) -> BTreeSet<Shape> {
        let model = self.model(None, targets);
        let nets = list_in(&Context::default(), &model, None);
        assert_eq!(number(run(&model, Query::CountNets).0), nets.len(), "{self:?} {targets:?}");
        nets
    }

    fn folds(self, net: &Shape, targets: &[Target]) -> bool {
        match run(&self.model(Some(net), targets), Query::Find).0 {
            Outcome::Stopped { cause, .. } => panic!("{cause}: {self:?} {net:?} {targets:?}"),
            outcome => outcome == Outcome::Solved(Value::Some),
        }
    }
}

#[test]
fn the_nets_of_open_boxes_are_the_polyominoes_that_fold() {
    for (target, area) in [(open(1, 1, 1), 5), (open(2, 1, 1), 8), (open(1, 1, 2), 9)] {
        let (all, targets) = (polyominoes(area), [target]);
        for rules in Rules::all().filter(|rules| area < 9 || !rules.allows_cuts) {
            let solid = rules.plain(&targets[0]);
            let mut expected = all.clone();
            expected.retain(|net| plain::count(net, &[&solid], rules.allows_cuts) > 0);
            assert_eq!(rules.nets(&targets), expected, "{rules:?} {targets:?}");
            let sampled =
                list_in(&Context::default(), &rules.model(None, &targets), Some(u64::MAX));
            assert_eq!(sampled, expected);
            for net in all.iter().step_by(5) {
                assert_eq!(rules.folds(net, &targets), expected.contains(net), "{rules:?} {net:?}");
            }
        }
    }
}

#[test]
fn foldings_agree_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(5);
    let solids =
        [open(1, 4, 1), open(2, 1, 2), closed(block(1, 1, 3)), closed(Shape::drawn("##/#."))];
    let whole = Rules { allows_cuts: true, keeps_faces: true };
    let whole_nets =
        solids.each_ref().map(|solid| Vec::from_iter(whole.nets(std::slice::from_ref(solid))));
    let mut folded = [0; 4];
    for round in 0..40 {
        let targets = [round % 4, random.usize(..4)].map(|index| solids[index].clone());
        let targets = &targets[..random.usize(1..=2)];
        let net = match random.bool() {
            true => random.choice(&whole_nets[round % 4]).cloned(),
            false => Rules { keeps_faces: false, ..whole }
                .plain(&targets[0])
                .unfold(&mut random)
                .map(|(net, _)| net),
        };
        let Some(net) = net else { continue };
        for (rules, folded) in Rules::all().zip(&mut folded) {
            let plain = Vec::from_iter(targets.iter().map(|target| rules.plain(target)));
            let expected = plain::count(&net, &Vec::from_iter(&plain), rules.allows_cuts);
            let count = number(run(&rules.model(Some(&net), targets), Query::Count).0);
            assert_eq!(count, expected, "{rules:?} {net:?} {targets:?}");
            assert_eq!(rules.folds(&net, targets), expected > 0);
            *folded += usize::from(expected > 0);
        }
    }
    assert!(folded.iter().all(|count| (5..38).contains(count)), "{folded:?}");
}

#[test]
fn whole_faces_leave_those_nets_of_the_census_that_keep_them() {
    let bent = closed(Shape::drawn("##/#."));
    for targets in
        [vec![closed(block(1, 2, 1))], vec![open(1, 3, 1)], vec![bent, closed(block(1, 1, 3))]]
    {
        for rules in Rules::all().filter(|rules| rules.keeps_faces) {
            let mut expected = Rules { keeps_faces: false, ..rules }.nets(&targets);
            expected.retain(|net| rules.folds(net, &targets));
            assert_eq!(rules.nets(&targets), expected, "{rules:?} {targets:?}");
        }
    }
}

#[test]
fn every_net_with_whole_faces_of_a_polycube_is_found() {
    let (mut random, mut found) = (fastrand::Rng::with_seed(7), 0);
    for picture in ["##/#.", "##/##/#."] {
        let (rules, targets) =
            (Rules { allows_cuts: true, keeps_faces: true }, [closed(Shape::drawn(picture))]);
        let (nets, plain) = (rules.nets(&targets), rules.plain(&targets[0]));
        for (net, _) in (0..20).filter_map(|_| plain.unfold(&mut random)) {
            assert!(nets.contains(&free_form(&net)), "{picture}: {net:?}");
            found += 1;
        }
    }
    assert!(found > 10, "{found}");
}

#[test]
fn common_nets_of_open_and_closed_solids_fold_into_each() {
    let solids = [open(1, 2, 2), open(1, 4, 1), closed(block(1, 1, 3))];
    for rules in Rules::all().filter(|rules| !rules.keeps_faces) {
        let of_first = rules.nets(&solids[..1]);
        for other in &solids[1..] {
            let both = [solids[0].clone(), other.clone()];
            let common = rules.nets(&both);
            assert!(!common.is_empty() && common.is_subset(&of_first));
            for net in of_first.iter().step_by(29).chain(&common) {
                assert_eq!(common.contains(net), rules.folds(net, &both), "{net:?}");
            }
        }
    }
}

#[test]
fn a_box_of_any_size_has_as_many_nets_with_whole_faces() {
    let count = |target| {
        let context = Context { step_limit: Some(100_000), ..Context::default() };
        let model = Model::new(None, vec![target], false).keeping_faces(true);
        number(run_in(&context, &model, Query::CountNets).0)
    };
    let boxed = |rows, columns, layers| Target::Box(Size::new(rows, columns, layers));
    assert_eq!(
        [boxed(1000, 1000, 1000), boxed(7, 7, 100_000), boxed(900, 1000, 1100)].map(count),
        [11, 29, 54]
    );
    assert_eq!(count(open(1000, 1000, 1000)), 8);
}

#[test]
fn large_open_boxes_are_unfolded() {
    for target in [open(12, 12, 12), open(1, 1, 200), open(40, 3, 1), open(2, 20, 7)] {
        let (rules, targets) = (Rules { allows_cuts: false, keeps_faces: false }, [target]);
        let nets = list_in(&Context::default(), &rules.model(None, &targets), Some(2));
        assert!(nets.len() == 2 && nets.iter().all(|net| rules.folds(net, &targets)));
    }
}
