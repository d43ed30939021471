//! Piles of balls, with spacing, weights and `place`. A piece fits wherever it can be moved in space.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::Case;

/// A row, a column and a layer, from 0.
type Ball = [i32; 3];
/// A piece, and the balls that it takes.
type Placement = (usize, BTreeSet<Ball>);
type Tiling = BTreeSet<Placement>;

pub fn draw(random: &mut Rng) -> Case {
    let mut case = Case::new("tile");
    case.say("lattice sphere");
    let mut board =
        Vec::from_iter(places().filter(|[row, column, layer]| row.max(column) + layer < 3));
    if random.u8(..4) == 0 {
        case.say("grid pyramid 3");
    } else {
        board = blob(random.usize(5..11), random);
        case.say(format!("grid {}", spell(&board, '.', '#')));
        case.say("legend { wall: # }");
    }
    let rule = ["", "", "keep apart", "keep alike apart"][random.usize(..4)];
    let has_gaps = rule == "keep apart" || board.len() < 14 && random.bool();
    case.statements.extend([rule, if has_gaps { "allow gaps" } else { "" }].map(String::from));
    let (mut placements, mut pieces) = (BTreeSet::new(), Vec::new());
    for index in 0..random.usize(1..=2) {
        let shape = blob(if index == 0 { random.usize(3..=5) } else { 2 }, random);
        let (spelling, copies) =
            [("", 1..=1), ("0..2", 0..=2), ("any", 0..=99)][random.usize(..3)].clone();
        let weight = random.usize(..9);
        case.say(format!("piece p{index} {}", spell(&shape, 'X', '.')));
        case.say(format!("pieces {spelling} p{index}; weight {weight} for p{index}"));
        let fits = congruent(&shape, &board).into_iter();
        placements.extend(fits.map(|balls| (index, BTreeSet::from_iter(balls))));
        pieces.push((copies, weight));
    }
    let clash = |(piece, balls): &Placement, (other, others): &Placement| {
        let reach = if rule == "keep apart" || !rule.is_empty() && piece == other { 4 } else { 0 };
        balls.iter().any(|&a| others.iter().any(|&b| distance(a, b) <= reach))
    };
    // Each ball in turn is left bare, or is the first of a placement.
    let mut tilings = vec![Tiling::new()];
    for ball in BTreeSet::from_iter(board.iter().copied()) {
        for laid in std::mem::take(&mut tilings) {
            let starting = placements.iter().filter(|it| it.1.first() == Some(&ball));
            for next in starting.filter(|next| !laid.iter().any(|other| clash(other, next))) {
                tilings.push(laid.iter().chain([next]).cloned().collect());
            }
            tilings
                .extend((has_gaps || laid.iter().any(|it| it.1.contains(&ball))).then_some(laid));
        }
    }
    let copies = |tiling: &Tiling, piece| tiling.iter().filter(|it| it.0 == piece).count();
    tilings.retain(|tiling| {
        (0..).zip(&pieces).all(|(piece, it)| it.0.contains(&copies(tiling, piece)))
    });
    let placed = random.choice(&placements).filter(|_| random.u8(..4) == 0);
    if let Some(placement @ (piece, balls)) = placed {
        let cells = balls
            .iter()
            .map(|[row, column, layer]| format!("({}, {}, {})", row + 1, column + 1, layer + 1));
        case.say(format!("place p{piece} at {}", Vec::from_iter(cells).join(", ")));
        tilings.retain(|tiling| tiling.contains(placement));
    }
    let weight = |tiling: &Tiling| tiling.iter().map(|it| pieces[it.0].1).sum::<usize>();
    let is_forced =
        |it: &&Placement| Some(*it) != placed && tilings.iter().all(|tiling| tiling.contains(it));
    case.ask("count", Some(tilings.len()));
    case.ask("maximize weight", tilings.iter().map(weight).max());
    case.ask("find forced", tilings.first().map(|tiling| tiling.iter().filter(is_forced).count()));
    if placed.is_none() && volumes(&board).iter().any(|&volume| volume != 0) {
        let rotations = congruent(&board, &board);
        let image = |tiling: &Tiling, images: &Vec<Ball>| -> Tiling {
            let moved = |ball: &Ball| images[board.iter().position(|own| own == ball).unwrap()];
            tiling
                .iter()
                .map(|(piece, balls)| (*piece, balls.iter().map(moved).collect()))
                .collect()
        };
        let least = |tiling| rotations.iter().map(|images| image(tiling, images)).min();
        case.ask(
            "count distinct up to rotation",
            Some(BTreeSet::from_iter(tilings.iter().map(least)).len()),
        );
    }
    case
}

fn places() -> impl Iterator<Item = Ball> {
    (0..27).map(|index| [index / 3 % 3, index % 3, index / 9])
}

/// So many balls that hang together.
fn blob(count: usize, random: &mut Rng) -> Vec<Ball> {
    let mut balls = vec![[1, 1, random.i32(0..2)]];
    while balls.len() < count {
        let touches =
            |next: &Ball| balls.iter().map(|&ball| distance(ball, *next)).min() == Some(4);
        balls.extend(random.choice(Vec::from_iter(places().filter(touches))));
    }
    balls
}

fn spell(balls: &[Ball], present: char, absent: char) -> String {
    let symbols =
        Vec::from_iter(places().map(|it| if balls.contains(&it) { present } else { absent }));
    let layer = |layer: &[char]| Vec::from_iter(layer.chunks(3).map(String::from_iter)).join(" / ");
    format!("{{ {} }}", Vec::from_iter(symbols.chunks(9).map(layer)).join(" / --- / "))
}

/// From one centre to another: in radii to the south and the east, and in layers.
fn step(from: Ball, to: Ball) -> [i32; 3] {
    let [rows, columns, layers] = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    [2 * rows + layers, 2 * columns + layers, layers]
}

/// Squared, in radii. A layer is the root of 2 high.
fn distance(from: Ball, to: Ball) -> i32 {
    let [south, east, up] = step(from, to);
    south * south + east * east + 2 * up * up
}

/// The signed volume between the first ball and each three others.
fn volumes(balls: &[Ball]) -> Vec<i32> {
    let (count, from_first) = (balls.len(), |index: usize| step(balls[0], balls[index]));
    let volume = |index: usize| {
        let [a, b, c] =
            [index / count / count, index / count % count, index % count].map(from_first);
        (0..3)
            .map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]))
            .sum()
    };
    (0..count.pow(3)).map(volume).collect()
}

/// Where each ball of a shape can go on a board, by a rigid motion that mirrors nothing.
fn congruent(shape: &[Ball], board: &[Ball]) -> Vec<Vec<Ball>> {
    let mut images = vec![Vec::new()];
    for &ball in shape {
        for image in std::mem::take(&mut images) {
            let fits = |next: &&Ball| {
                image
                    .iter()
                    .zip(shape)
                    .all(|(&to, &from)| distance(to, **next) == distance(from, ball))
            };
            images.extend(board.iter().filter(fits).map(|&next| [&image[..], &[next]].concat()));
        }
    }
    images.retain(|image| volumes(image) == volumes(shape));
    images
}
