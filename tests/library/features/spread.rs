//! Lattices, moves, costs, weights, roles and every query, on one map.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::Case;
use super::page::{Lattice, Picture, Place, spell_cells, subsets};

struct Map {
    lattice: Lattice,
    symbols: Picture,
    moves: &'static str,
    /// These three are in tenths, and so a tick is in hundredths.
    costs: BTreeMap<Place, u64>,
    diagonal: u64,
    weights: BTreeMap<Place, u64>,
}

/// So many units of a decimal place, as a value is printed.
fn decimal(units: u64, places: i32) -> f64 {
    units as f64 / 10_f64.powi(places)
}

impl Map {
    fn weight(&self, place: &Place) -> u64 {
        *self.weights.get(place).unwrap_or(&10)
    }

    fn having(&self, symbols: &str) -> Vec<Place> {
        self.symbols.keys().copied().filter(|place| symbols.contains(self.symbols[place])).collect()
    }

    /// Numbers in tenths as a grid of the map's size, with no data on the walls.
    fn second_grid(&self, numbers: &BTreeMap<Place, u64>) -> String {
        let rows = self.symbols.keys().map(|place| place.0).max().unwrap();
        let columns = self.symbols.keys().map(|place| place.1).max().unwrap();
        let is_cell = |it: &Place| self.lattice == Lattice::Square || self.symbols.contains_key(it);
        let field = |it| numbers.get(&it).map_or("nan".into(), |&it| decimal(it, 1).to_string());
        let line = |row| {
            let places = (0..=columns).map(|column| (row, column)).filter(is_cell);
            Vec::from_iter(places.map(field)).join(" ") + "\n"
        };
        format!("{{\n{}}}", String::from_iter((0..=rows).map(line)))
    }

    /// The tick at which each cell is reached, by relaxing every move until nothing changes.
    fn ticks(&self, sources: &[Place], walls: &[Place]) -> BTreeMap<Place, u64> {
        let is_free = |place: Place| {
            self.symbols.get(&place).is_some_and(|&symbol| symbol != '#') && !walls.contains(&place)
        };
        let is_move = |from: Place, to: Place| {
            let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
            match self.moves {
                "king" => rows.max(columns) == 1,
                "king without corners" => {
                    rows.max(columns) == 1 && is_free((from.0, to.1)) && is_free((to.0, from.1))
                }
                "knight" => rows * columns == 2,
                _ => self.lattice.neighbours(&self.symbols, from).contains(&to),
            }
        };
        let mut ticks: BTreeMap<Place, u64> = sources.iter().map(|&source| (source, 0)).collect();
        loop {
            let before = ticks.clone();
            for (&from, tick) in &before {
                for &to in self.symbols.keys().filter(|&&to| is_free(to) && is_move(from, to)) {
                    let factor = if from.0 != to.0 && from.1 != to.1 { self.diagonal } else { 10 };
                    let arrival = tick + self.costs.get(&to).unwrap_or(&10) * factor;
                    ticks
                        .entry(to)
                        .and_modify(|known| *known = arrival.min(*known))
                        .or_insert(arrival);
                }
            }
            if ticks == before {
                return ticks;
            }
        }
    }
}

pub fn draw(random: &mut Rng) -> Case {
    let (mut case, (lattice, name)) = (Case::new("spread"), Lattice::draw(random));
    let mut symbols = lattice.blob(random.usize(7..13), random);
    let mut places: Vec<Place> = symbols.keys().copied().collect();
    random.shuffle(&mut places);
    let (chooses, has_targets) = (random.bool(), random.bool());
    let roles = [
        if chooses { "ooo" } else { "*" },
        if has_targets { "TT" } else { "" },
        ["", "#", "#?"][random.usize(..3)],
    ];
    let mut drawn = symbols.clone();
    let mut statements = Vec::new();
    for (&place, role) in places.iter().zip(roles.concat().chars()) {
        symbols.insert(place, role);
        match [('*', "source"), ('o', "candidate"), ('T', "target"), ('#', "wall")]
            .iter()
            .find(|pair| pair.0 == role)
        {
            Some((_, word)) if role == 'T' || random.bool() => {
                statements.push(format!("{word} {}", spell_cells([&place])))
            }
            _ => _ = drawn.insert(place, role),
        }
    }
    case.say(format!("lattice {name}"));
    case.say(format!("grid {}", lattice.spell(&drawn, '#')));
    case.statements.extend(statements);
    let kinds = ["orthogonal", "king", "king without corners", "knight"];
    let moves = kinds[if lattice == Lattice::Square { random.usize(..4) } else { 0 }];
    case.say(format!("moves {moves}"));
    let mut map = Map {
        lattice,
        symbols,
        moves,
        costs: BTreeMap::new(),
        diagonal: 10,
        weights: BTreeMap::new(),
    };
    if random.u8(..3) == 0 {
        map.costs = map.having(".oT?*").into_iter().map(|it| (it, 5 * random.u64(1..9))).collect();
        case.say(format!("cost {}", map.second_grid(&map.costs)));
    }
    for _ in 0..random.usize(..4) {
        let (place, cost) = (random.choice(map.having(".oT?")).unwrap(), 5 * random.u64(0..9));
        let last_row = map.symbols.keys().last().unwrap().0;
        let row = if place.0 == last_row { "last".into() } else { (place.0 + 1).to_string() };
        case.say(format!("cost {} for ({row}, {})", decimal(cost, 1), place.1 + 1));
        map.costs.insert(place, cost);
    }
    if moves.starts_with("king") && random.bool() {
        map.diagonal = random.u64(5..25);
        case.say(format!("cost {} for diagonals", decimal(map.diagonal, 1)));
    }
    if random.u8(..3) == 0 {
        let counted = if has_targets { "T" } else { "." };
        let weight = |(&place, &symbol): (&Place, &char)| {
            (place, if counted.contains(symbol) { 7 * random.u64(1..4) } else { 0 })
        };
        map.weights = map.symbols.iter().map(weight).collect();
        case.say(format!("weight {}", map.second_grid(&map.weights)));
    }
    for _ in 0..random.usize(..4) {
        let (place, weight) = (random.choice(map.having(".T")).unwrap(), 7 * random.u64(0..4));
        case.say(format!("weight {} for {}", decimal(weight, 1), spell_cells([&place])));
        map.weights.insert(place, weight);
    }

    let (sources, candidates) = (map.having("*"), map.having("o"));
    let mut goals = map.having(if has_targets { "T" } else { "." });
    let choice = if chooses { random.usize(1..=2) } else { 0 };
    if chooses {
        case.say(format!("choose {choice}"));
    }
    if random.u8(..3) == 0 {
        case.say("reach largest region");
        let regions = map.having(".oT?*").into_iter().map(|place| map.ticks(&[place], &[]));
        let largest = regions.rev().max_by_key(BTreeMap::len).unwrap();
        if !has_targets || goals.iter().any(|goal| largest.contains_key(goal)) {
            goals.retain(|goal| largest.contains_key(goal));
        }
    } else if !chooses {
        ask_about_one_source(&mut case, &map, &sources);
    }
    goals.retain(|goal| map.weight(goal) > 0);
    let weights = Vec::from_iter(goals.iter().map(|goal| map.weight(goal)));
    let arrivals = |chosen: Vec<Place>| {
        let ticks = map.ticks(&[&sources[..], &chosen].concat(), &[]);
        (chosen.len(), goals.iter().map(|goal| ticks.get(goal).copied()).collect::<Vec<_>>())
    };
    let choices: Vec<_> = subsets(&candidates).map(arrivals).collect();
    let allowed = || choices.iter().filter(|(count, _)| *count == choice).map(|(_, ticks)| ticks);
    let all_reached =
        || allowed().filter_map(|ticks| ticks.iter().copied().collect::<Option<Vec<_>>>());
    let limit = random.u64(1..5);
    let in_time = |ticks: &Vec<Option<u64>>| -> u64 {
        let reached =
            ticks.iter().zip(&weights).filter(|(it, _)| it.is_some_and(|it| it <= 100 * limit));
        reached.map(|(_, weight)| weight).sum()
    };
    let time = all_reached().map(|ticks| ticks.into_iter().max().unwrap_or(0)).min();
    case.ask("minimize time", time.map(|time| decimal(time, 2)));
    let total =
        |ticks: Vec<u64>| ticks.iter().zip(&weights).map(|(tick, weight)| tick * weight).sum();
    case.ask("minimize total time", all_reached().map(total).min().map(|it| decimal(it, 3)));
    let most = allowed().map(in_time).max();
    case.ask(format!("maximize reached within {limit}"), most.map(|it| decimal(it, 1)));
    let enough = choices.iter().filter(|(_, ticks)| in_time(ticks) == weights.iter().sum::<u64>());
    case.ask(format!("minimize sources within {limit}"), enough.map(|(count, _)| count).min());
    case
}

fn ask_about_one_source(case: &mut Case, map: &Map, sources: &[Place]) {
    let (open, targets) = (map.having("."), map.having("T"));
    if targets.is_empty() {
        let safe = |walls: &[Place]| {
            let ticks = map.ticks(sources, walls);
            let safe = open.iter().filter(|it| !ticks.contains_key(it) && !walls.contains(it));
            safe.map(|place| map.weight(place)).sum::<u64>()
        };
        let placings = subsets(&open).filter(|walls| walls.len() == 2);
        case.ask(
            "maximize safe with 2 walls",
            placings.map(|walls| safe(&walls)).max().map(|it| decimal(it, 1)),
        );
    } else {
        let first = |walls: &[Place]| {
            let ticks = map.ticks(sources, walls);
            targets.iter().filter_map(|target| ticks.get(target).copied()).min()
        };
        case.ask("find path", first(&[]).map(|tick| decimal(tick, 2)));
        case.ask(
            "minimize walls",
            subsets(&open).filter(|walls| first(walls).is_none()).map(|walls| walls.len()).min(),
        );
    }
}
