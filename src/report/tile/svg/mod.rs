//! Tilings, bare boards, and the colouring or the cells that rule a tiling out.

mod answer;
mod bare;
mod building;
mod cards;
mod hues;
mod inks;
mod laid;
mod pieces;
mod question;
mod renderer;
mod tiled;

pub(crate) use self::answer::{draw, has_cards, weight};
pub(crate) use self::question::question;
