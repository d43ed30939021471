//! The colours of ticks, costs and weights.

use std::ops::RangeInclusive;

use super::numbers::{range, width};
use crate::geometry::{Cell, Grid};
use crate::model::Decimal;
use crate::model::spread::{Model, Scaled, Tick};
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::color::{Color, INK};
use crate::report::drawing::markup::{Px, point};

/// The most shades of heat in an image, whose palette is small.
const MOST_BANDS: Tick = 240;
const BAR_WIDTH: f64 = 168.0;

/// Which ticks have which colour.
pub(super) struct TickScale {
    pub last: Tick,
    /// How many ticks share a shade. Tick 0 has one to itself.
    pub band: Tick,
}

impl TickScale {
    pub fn new(last: Tick, has_a_shade_each: bool) -> Self {
        Self { last, band: if has_a_shade_each { 1 } else { last.div_ceil(MOST_BANDS).max(1) } }
    }

    /// A tick's place among the [`colors`](Self::colors).
    pub fn shade(&self, tick: Tick) -> usize {
        tick.div_ceil(self.band) as usize
    }

    pub fn colors(&self) -> impl Iterator<Item = Color> {
        (0..=self.last.div_ceil(self.band)).map(|band| self.color(band * self.band))
    }

    /// A short spread uses only the pale end, so that one tick is not a leap.
    fn color(&self, tick: Tick) -> Color {
        Color::heat(tick as f64 / self.last.max(4) as f64)
    }

    /// A bar of the colours from the first tick to the last, unless the spread never moves.
    pub fn legend(&self, model: &Model) -> Option<Block> {
        let steps = Some(self.last.min(55)).filter(|&steps| steps > 0)?;
        let tick = |step| (u128::from(step) * u128::from(self.last) / u128::from(steps)) as Tick;
        let colors = Vec::from_iter((0..=steps).map(|step| self.color(tick(step))));
        Some(bar("tick 0", &colors, &model.time(self.last).to_string()))
    }
}

/// Which costs or weights have which shade: each doubling darkens a cell as much.
pub(super) struct NumberScale<'a> {
    numbers: &'a Scaled<Grid<u32>>,
    range: RangeInclusive<u32>,
    /// What is added to each number, so that 0 can be doubled too.
    offset: f64,
}

impl<'a> NumberScale<'a> {
    pub const SHADES: usize = 16;

    pub fn new(model: &Model, numbers: &'a Scaled<Grid<u32>>) -> Self {
        let range = range(model, numbers);
        let offset =
            if *range.start() == 0 { (f64::from(*range.end()) / 32.0).max(1.0) } else { 0.0 };
        Self { numbers, range, offset }
    }

    pub fn number(&self, cell: Cell) -> Decimal {
        Decimal::new(self.numbers.units[cell], self.numbers.places)
    }

    /// The most characters that a number has.
    pub fn width(&self) -> usize {
        width(*self.range.end() as u64, self.numbers.places)
    }

    /// A cell's place among the [`colors`](Self::colors).
    pub fn shade(&self, cell: Cell) -> usize {
        let raised = |units: u32| f64::from(units) + self.offset;
        let rise = |units: u32| (raised(units) / raised(*self.range.start())).ln();
        let share = rise(self.numbers.units[cell]) / rise(*self.range.end()).max(1e-9);
        ((share * (Self::SHADES - 1) as f64).ceil() as usize).min(Self::SHADES - 1)
    }

    pub fn colors(palest: Color, darkest: Color) -> impl Iterator<Item = Color> {
        let share = |shade| shade as f64 / (Self::SHADES - 1) as f64;
        (0..Self::SHADES).map(move |shade| palest.mixed(darkest, share(shade)))
    }

    pub fn legend(&self, noun: &str, colors: impl Iterator<Item = Color>) -> Option<Block> {
        let [least, most] =
            [self.range.start(), self.range.end()].map(|&it| Decimal::new(it, self.numbers.places));
        let colors = Vec::from_iter(colors);
        (least < most).then(|| bar(&format!("{noun} {least}"), &colors, &most.to_string()))
    }
}

fn bar(first: &str, colors: &[Color], last: &str) -> Block {
    let step_width = (BAR_WIDTH / colors.len() as f64).floor().min(18.0);
    let mut body = String::from("<g shape-rendering=\"crispEdges\">\n");
    for (step, fill) in colors.iter().enumerate() {
        let x = Px(step as f64 * step_width);
        body += &format!("<path d=\"M{x} 2h{}v14H{x}z\" fill=\"{fill}\"/>\n", Px(step_width));
    }
    let bar =
        Block { width: colors.len() as f64 * step_width, height: 18.0, body: body + "</g>\n" };
    let words = |text: &str| Font::new(12.0, INK).paragraph(text, BAR_WIDTH);
    let mut legend = Block::default();
    legend.place(&words(first), point(0.0, 1.0));
    legend.height = bar.height;
    legend.beside(4.0, &bar).beside(6.0, &words(last))
}
