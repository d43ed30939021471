use crate::solve::sorting::sort;

/// Longer words are not compared, and no more than so many: a suggestion is not worth a wait.
const LONGEST_WORD: usize = 64;
const MOST_CANDIDATES: usize = 2000;

/// The known word that a wrong one was probably meant to be.
pub(crate) struct Near<'a> {
    pub word: &'a str,
    /// No other word is as near, and the slip is small for a word of this length.
    pub is_certain: bool,
}

pub(crate) fn nearest<'a>(
    wrong: &str,
    mut known: impl Iterator<Item = &'a str>,
) -> Option<Near<'a>> {
    nearest_of(wrong, &mut known)
}

/// Apart from [`nearest`], so that it is compiled once.
fn nearest_of<'a>(wrong: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<Near<'a>> {
    let folded = (wrong.len() <= LONGEST_WORD).then(|| wrong.to_lowercase())?;
    let length = folded.chars().count();
    let known = Vec::from_iter(known.take(MOST_CANDIDATES));
    let mut near: Vec<(usize, &str)> = known
        .iter()
        .copied()
        .filter(|&word| word.len() <= LONGEST_WORD && word != wrong)
        .map(|word| (strsim::osa_distance(&folded, &word.to_lowercase()), word))
        .filter(|&(slips, _)| slips <= (length + 1) / 3 && slips < length.max(1))
        .collect();
    sort(&mut near);
    near.dedup();
    let &(slips, word) = near.first()?;
    // `knig` is nearer to `king`, but is also the start of `knight`.
    let is_alone = near.get(1).is_none_or(|&(next, _)| next > slips)
        && (slips == 0 || !known.iter().any(|&it| !it.starts_with(word) && it.starts_with(wrong)));
    // `L5` for `L3` or `exitB` for `exitA` is more likely another name than a slip.
    let has_capitals = slips > 0 && word.contains(char::is_uppercase);
    let tags = |text: &str| {
        text.char_indices()
            .filter(|&(at, it)| it.is_ascii_digit() || at > 0 && has_capitals && it.is_uppercase())
            .map(|(_, it)| it)
            .collect::<String>()
    };
    let is_small = slips <= length / 4 && slips <= 2 && tags(wrong) == tags(word);
    Some(Near { word, is_certain: is_alone && is_small })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(wrong: &str, known: &str) -> Option<(String, bool)> {
        nearest(wrong, known.split(' ')).map(|near| (near.word.into(), near.is_certain))
    }

    #[test]
    fn only_a_small_slip_with_one_reading_is_certain() {
        assert_eq!(check("gird", "grid find"), Some(("grid".into(), true)));
        assert_eq!(check("peices", "piece pieces"), Some(("pieces".into(), true)));
        assert_eq!(check("f", "F I L"), Some(("F".into(), true)));
        assert_eq!(check("tray3", "tray1"), Some(("tray1".into(), false)));
        assert_eq!(check("cart", "card care"), Some(("card".into(), false)));
        assert_eq!(check("knig", "king knight"), Some(("king".into(), false)));
        assert_eq!(check("exitB", "exitA"), Some(("exitA".into(), false)));
        assert_eq!(check("Q", "F I L"), None);
    }
}
