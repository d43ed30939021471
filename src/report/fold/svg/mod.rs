//! Nets, ready to print, cut out and fold.

mod answer;
mod brief;
mod hinges;
mod labels;
mod question;
mod seams;
mod solids;
mod view;

pub(crate) use self::answer::{draw, follow_up, weight};
pub(crate) use self::brief::brief_reason;
pub(crate) use self::question::{question, setting};
