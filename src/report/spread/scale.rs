//! The colours of ticks and of costs.

use std::ops::RangeInclusive;

use crate::model::spread::Tick;
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::color::{Color, INK, PAPER};
use crate::report::drawing::markup::{Px, point};

/// The most shades of heat in an image, whose palette is small.
const MOST_BANDS: Tick = 240;
const COST_SHADES: usize = 16;
const COSTLIEST: Color = Color::hex(0x7f9a62);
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
    pub fn legend(&self) -> Option<Block> {
        let steps = Some(self.last.min(55)).filter(|&steps| steps > 0)?;
        let colors = Vec::from_iter((0..=steps).map(|step| self.color(step * self.last / steps)));
        Some(bar("tick 0", &colors, &self.last.to_string()))
    }
}

/// Which costs have which colour: each doubling darkens a cell as much.
pub(super) struct CostScale(pub RangeInclusive<u32>);

impl CostScale {
    /// A cost's place among the [`colors`](Self::colors).
    pub fn shade(&self, cost: Tick) -> usize {
        let rise = |cost: f64| (cost / f64::from(*self.0.start())).ln();
        let share = rise(cost as f64) / rise(f64::from(*self.0.end())).max(1e-9);
        (share * (COST_SHADES - 1) as f64).ceil().min((COST_SHADES - 1) as f64) as usize
    }

    pub fn colors() -> impl Iterator<Item = Color> {
        (0..COST_SHADES)
            .map(|shade| PAPER.mixed(COSTLIEST, shade as f64 / (COST_SHADES - 1) as f64))
    }

    pub fn legend(&self) -> Option<Block> {
        let (least, most) = (self.0.start(), self.0.end());
        let colors = Vec::from_iter(Self::colors());
        (least < most).then(|| bar(&format!("cost {least}"), &colors, &most.to_string()))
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
