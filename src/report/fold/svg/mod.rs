//! Nets, ready to print, cut out and fold.

mod answer;
mod hinges;
mod labels;
mod question;
mod seams;
mod solids;
mod view;

pub(crate) use self::answer::{brief_reason, draw, follow_up, weight};
pub(crate) use self::question::{question, setting};
