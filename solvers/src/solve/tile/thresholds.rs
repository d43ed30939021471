//! The sizes at which the tile solvers change their ways.

crate::solve::thresholds::threshold_table! {
    /// Other methods get no head start on a search for all tilings unless it has so many steps,
    /// since fewer would all go into setting up.
    least_head_start: u64 = 1 << 20;
    /// The first turn of an independent part, for each entry of its matrix.
    first_steps_for_an_entry: u64 = 64;
    /// Clause learning starts afresh after multiples of so many conflicts.
    conflicts_in_a_short_run: u64 = 100;
    /// It first forgets half of its learnt clauses once there are more than this.
    first_clauses_kept: usize = 4000;
    /// The short search gives up after so many steps without a tiling.
    short_search_steps: u64 = 1 << 18;
    /// `find forced` lists so few tilings at once, which settles every candidate.
    few_tilings: usize = 100;
    /// So many swaps for each given that gain nothing mean that another tiling is a better start.
    swaps_for_a_given: usize = 24;
    /// After so many tilings in a row that give no new challenge, the complete search starts.
    most_misses: usize = 12;
    /// In `minimize givens`, the complete search has so many steps before the sampler has any.
    itemsets_head_start: u64 = 1 << 24;
    /// The first budget of each question that the complete search asks.
    first_question_steps: u64 = 1 << 26;
    /// The most tilings that it asks for at once, if the memory would hold more.
    most_tilings_asked: usize = usize::MAX;
    /// A tiling with more pieces loses those that pull straight out, before its moves are searched.
    most_pieces_in_a_word: usize = 64;
    /// A short list of separable tilings gives the methods for a few tilings so many steps first.
    first_separable_steps: u64 = 1 << 23;
}
