use puzzlespec::editor::{self, Offer, Setup};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::editor::Editor;
use crate::files::Files;
use crate::offsets::Offsets;

#[wasm_bindgen]
impl Editor {
    /// The `Setup` of the puzzle at a cursor, or `null`.
    pub fn setup(&self, at: usize) -> String {
        let Ok(setup) = self.setup_at(at) else { return "null".into() };
        let pieces = setup.pieces().into_iter().map(|piece| {
            let (from, to) = self.offsets.range(piece.range.clone());
            json!({
                "from": from,
                "to": to,
                "name": piece.name,
                "isOwn": piece.is_own,
                "copies": piece.copies,
                "motion": piece.motion,
                "cells": self.outline(piece.range.start),
            })
        });
        let offers = setup.offers().into_iter().map(|offer| {
            json!({
                "words": offer.words,
                "values": offer.values,
                "isQuestion": offer.is_question,
                "isChosen": offer.is_chosen,
            })
        });
        json!({
            "kind": setup.kind(),
            "pieces": Value::from_iter(pieces),
            "builtIns": setup.built_ins(),
            "lattices": setup.lattices(),
            "offers": Value::from_iter(offers),
        })
        .to_string()
    }

    /// For each of the setup's offers, why it does not suit the puzzle, or `null`.
    pub fn obstacles(&self, at: usize) -> Result<String, String> {
        let setup = self.setup_at(at)?;
        let obstacle = |(index, offer): (usize, Offer)| {
            let values = Vec::from_iter(offer.values.iter().map(String::as_str));
            let outcome = (!offer.is_chosen).then(|| setup.choose(index, &values));
            outcome.and_then(Result::err).map(|refusal| refusal.to_string())
        };
        Ok(Value::from_iter(setup.offers().into_iter().enumerate().map(obstacle)).to_string())
    }

    /// The `Edit` that an `Action` makes to the puzzle at a cursor.
    pub fn act(
        &self,
        at: usize,
        action: &str,
        index: usize,
        values: Vec<String>,
    ) -> Result<String, String> {
        let (setup, values) =
            (self.setup_at(at)?, Vec::from_iter(values.iter().map(String::as_str)));
        let change = match (action, &values[..]) {
            ("addPiece", []) => setup.add_piece(),
            ("addBuiltIn", [name]) => setup.add_built_in(name),
            ("removePiece", []) => setup.remove_piece(index),
            ("renamePiece", [name]) => setup.rename_piece(index, name),
            ("setUsage", [copies, motion]) => setup.set_usage(index, copies, motion),
            ("setLattice", []) => setup.set_lattice(index),
            ("choose", values) => setup.choose(index, values),
            ("lift", []) => setup.lift(index),
            _ => return Err(format!("there is no action `{action}` with these values")),
        };
        let change = change.map_err(|refusal| refusal.to_string())?;
        let (from, to) = self.offsets.range(change.range.clone());
        let cursor = match change.cursor.checked_sub(change.range.start) {
            None => self.offsets.to_units(change.cursor),
            Some(inside) if inside <= change.text.len() => {
                from + Offsets::new(&change.text).to_units(inside)
            }
            Some(beyond) => {
                let old = self.offsets.to_units(change.range.end + beyond - change.text.len());
                from + change.text.encode_utf16().count() + old - to
            }
        };
        Ok(json!({ "from": from, "to": to, "insert": change.text, "cursor": cursor }).to_string())
    }
}

impl Editor {
    fn setup_at(&self, at: usize) -> Result<Setup<'_>, String> {
        self.view.setup(self.offsets.to_bytes(at)).map_err(|refusal| refusal.to_string())
    }
}

/// The `Guess`es for the grid in one of some files.
#[wasm_bindgen]
pub fn guesses(path: &str, files: Files) -> String {
    let guesses = editor::guesses(path, &files).into_iter().map(|guess| {
        json!({
            "meaning": guess.meaning,
            "text": guess.text,
            "needsFile": guess.needs_file,
            "isPlain": guess.is_plain,
            "isRead": guess.is_read,
        })
    });
    Value::from_iter(guesses).to_string()
}
