//! A spec in other formats.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;

use super::{Analysis, Refusal, Run};
use crate::import::document::{self, Document};
use crate::model::Puzzle;
use crate::report::dlx;
use crate::solve::{self, Context};

impl Document {
    /// The document as indented JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a document is plain data") + "\n"
    }

    /// The document as indented RON.
    pub fn to_ron(&self) -> String {
        let config = PrettyConfig::new().new_line("\n").extensions(Extensions::IMPLICIT_SOME);
        ron::ser::to_string_pretty(self, config).expect("a document is plain data") + "\n"
    }

    /// The text of a spec that says the same. This fails for a value that no spec could hold.
    pub fn to_text(&self) -> Result<String, Refusal> {
        document::print(self)
            .map(|printed| printed.text)
            .map_err(|finding| Refusal(finding.message))
    }
}

impl Analysis {
    /// The syntax tree, if there was a text to parse. It is for debugging: its layout may change.
    pub fn syntax_tree(&self) -> Option<String> {
        self.program.as_ref().map(|program| program.files.main().dump())
    }
}

impl Run<'_> {
    /// A tile puzzle as the exact-cover text that Knuth's DLX programs read.
    pub fn to_dlx(&self) -> Result<String, Refusal> {
        let Puzzle::Tile(model, _) = &self.bound.puzzle else {
            let kind = self.kind();
            return Err(Refusal(format!(
                "only a tile puzzle is an exact cover, and this is a {kind} puzzle"
            )));
        };
        dlx::write(model, || solve::tile::placements(model, &Context::default()).ok())
            .map_err(Refusal)
    }
}
