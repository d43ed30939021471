//! Whether pieces come apart at all, by depth-first search.
//!
//! Every move is a chain of slides by one cell, each of a least set that can move. Backwards for some
//! pieces is forwards for the others, so three ways are enough. Moves can be undone, and what works
//! for a part works for any pieces of it, so the first separation is as good as any.

use super::super::bit_set::BitSet;
use super::assembly::Assembly;
use super::states::unit;
use crate::model::Stop;

impl<const W: usize> Assembly<'_, '_, W> {
    /// Whether all the pieces come apart, but for those of a group.
    pub fn comes_apart(&mut self) -> Result<bool, Stop> {
        let (mut parts, mut stack, mut slides) = (vec![self.all()], Vec::new(), Vec::new());
        while let Some(part) = parts.pop() {
            if self.is_done(part) {
                continue;
            }
            stack.clear();
            let mut state = 0;
            let free = loop {
                if let Some(free) = self.separation_or_slides(part, &mut slides) {
                    break free;
                } else if state == 0 {
                    self.start_search(part)?;
                }
                for &(axis, moving) in &slides {
                    if self.add_slide(part, state, moving, unit(axis))? {
                        stack.push(self.work.states.len() as u32 - 1);
                    }
                }
                let Some(next) = stack.pop() else { return Ok(false) };
                state = next as usize;
                self.go_to(part, state)?;
            };
            self.work.pace.step(part.len())?;
            parts.extend([free, part - free]);
        }
        Ok(true)
    }

    /// Pieces that can leave their part now. If there are none, lists the least slides.
    fn separation_or_slides(
        &self,
        part: BitSet<W>,
        slides: &mut Vec<(usize, BitSet<W>)>,
    ) -> Option<BitSet<W>> {
        slides.clear();
        (0..3).find_map(|axis| {
            let before = slides.len();
            self.least_movable(part, 2 * axis, |moving| slides.push((axis, moving)));
            (slides.len() > before).then(|| self.separation(part, axis))?
        })
    }
}
