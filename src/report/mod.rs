//! Outcomes as people and programs read them: text, records and pictures.

pub(crate) mod dlx;
#[cfg(feature = "cli")]
pub(crate) mod html;
pub(crate) mod reason;
pub(crate) mod records;
#[cfg(feature = "cli")]
pub(crate) mod svg;
#[cfg(feature = "cli")]
pub(crate) mod text;
