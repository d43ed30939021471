//! Words as search terms, so that `flipping`, `flips` and `flipped` are one.

use crate::syntax::table::hints::{FILLERS, SYNONYMS};

const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// The terms of a text, in order.
pub(super) fn terms(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty() && !has(FILLERS, word)).map(term).collect()
}

/// The number that a word spells out.
pub(super) fn spelt_number(word: &str) -> Option<usize> {
    Some(NUMBERS.iter().position(|number| number.eq_ignore_ascii_case(word))? + 1)
}

/// Whether a word is among some with spaces between them.
pub(super) fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|own| own.eq_ignore_ascii_case(word))
}

/// Whether a term is that of one of some words.
pub(super) fn is_among(words: &str, wanted: &str) -> bool {
    words.split(' ').any(|word| stem(word) == wanted)
}

fn term(word: &str) -> String {
    if let Some(number) = spelt_number(word) {
        return number.to_string();
    }
    let synonym = SYNONYMS.iter().find(|(_, others)| has(others, word));
    stem(synonym.map_or(word, |&(usual, _)| usual)).replace("our", "or")
}

/// A crude stem. It need be no word, only the same for a word's usual forms.
fn stem(mut word: &str) -> &str {
    for endings in [&["s"][..], &["ing", "ion", "ed", "ly"], &["ie", "e", "y"]] {
        let shorter = endings.iter().find_map(|ending| word.strip_suffix(ending));
        word = shorter.filter(|stem| stem.len() > 2).unwrap_or(word);
    }
    match word.as_bytes() {
        [_, _, .., one, other] if one == other && one.is_ascii_alphabetic() => {
            &word[..word.len() - 1]
        }
        _ => word,
    }
}

#[cfg(test)]
mod tests {
    use super::terms;

    #[test]
    fn the_forms_of_a_word_are_one_term() {
        assert_eq!(terms("flipping rotations, colours"), terms("Flip rotate color"));
        assert_eq!(terms("the fewest facilities"), terms("minimize facility"));
        assert_eq!(terms("eight-connected, can't"), terms("8 connect no"));
        assert_ne!(terms("net"), terms("next"));
    }
}
