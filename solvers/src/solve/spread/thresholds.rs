//! The sizes at which the spread solvers change their ways.

crate::solve::thresholds::threshold_table! {
    /// The steps of the first turn at choosing sources for the worst cell.
    first_cover_turn: u64 = 1 << 17;
    /// Dynamic programming keeps boundaries of up to so many rows in one word. At most 64.
    widest_in_a_word: usize = 64;
    /// For a smaller table, looking for columns that cover several of its rows would not pay.
    worth_mates: usize = 128;
    /// A larger table is rid of needless entries only when it has doubled, as that is the slow step.
    always_filtered: usize = 256;
    /// The steps of the first turn at choosing sources for a sum.
    first_sum_turn: u64 = 1 << 22;
    /// Branch and cut gets as many steps as the Lagrangian if so many sites are chosen.
    many_sites: f64 = 32.0;
    /// Local search without a table retires after so many jumps in vain for each chosen site.
    jumps_for_a_site: usize = 32;
    /// How often the prices of the targets move between two looks at the bound.
    price_updates: usize = 20;
    /// The steps of the first turn at placing walls, for each cell.
    first_walls_turn: u64 = 2000;
    /// Fewer walls get no turn for about so many steps, so a quick proof need not share.
    wait_for_fewer_walls: u64 = 1 << 23;
}
