//! Swap search, also known as vertex substitution: one site takes the place of another for as long
//! as that saves more. Each client's best two savings are kept, so one pass over a site's column
//! prices its swap with every chosen site.

use super::savings::Savings;
use crate::model::Stop;
use crate::solve::pace::Pace;

const STEPS_IN_A_BATCH: usize = 1 << 16;
/// Greater than any number of sites.
const LARGE_PRIME: u64 = 2_654_435_761;

/// One choice, and what it saves each client.
pub(super) struct Swaps<'t> {
    savings: &'t Savings<'t>,
    pub chosen: Vec<u32>,
    pub saved: i64,
    clients: Vec<Client>,
    /// What would be lost without each chosen site.
    losses: Vec<i64>,
}

#[derive(Clone, Copy, Default)]
struct Client {
    best: u32,
    second: u32,
    /// The place in `chosen` of the site that saves it most.
    owner: u32,
}

impl<'t> Swaps<'t> {
    pub fn new(savings: &'t Savings<'t>) -> Self {
        let clients = vec![Client::default(); savings.clients()];
        Self { savings, chosen: Vec::new(), saved: 0, clients, losses: Vec::new() }
    }

    /// Starts from these sites, and as many others as make up the count.
    pub fn start(
        &mut self,
        mut sites: Vec<u32>,
        count: usize,
        pace: &Pace<'_>,
    ) -> Result<(), Stop> {
        sites.sort_unstable();
        let others = (0..).filter(|site| sites.binary_search(site).is_err());
        self.chosen = sites.iter().copied().chain(others).take(count).collect();
        self.assign(pace)
    }

    /// Prices at which this choice is among the most profitable.
    pub fn prices(&self) -> Vec<u32> {
        self.clients.iter().map(|client| client.best.midpoint(client.second)).collect()
    }

    /// Whether the table's horizon hides some of the choice's loss.
    pub fn is_underestimated(&self) -> bool {
        let mut clients = self.clients.iter().zip(&self.savings.is_remote);
        clients.any(|(client, &is_remote)| is_remote && client.best == 0)
    }

    /// Swaps these sites in until none of them gains anything.
    pub fn descend(&mut self, sites: &[u32], pace: &Pace<'_>) -> Result<(), Stop> {
        let (mut losses, mut failures) = (Vec::new(), 0);
        // A long stride visits all of the map before it comes back to a neighbour.
        let order = (0..sites.len() as u64).map(|place| place * LARGE_PRIME % sites.len() as u64);
        let mut steps = 0;
        for site in order.map(|place| sites[place as usize]).cycle() {
            let column = self.savings.column(site);
            losses.clone_from(&self.losses);
            let mut gain = 0;
            for entry in column {
                let Client { best, second, owner } = self.clients[entry.client as usize];
                gain += i64::from(entry.saving.saturating_sub(best));
                losses[owner as usize] -= i64::from(entry.saving.min(best).saturating_sub(second));
            }
            failures += 1;
            steps += 3 * column.len() + losses.len();
            if let Some((loss, place)) = losses.iter().zip(0..).min()
                && gain > *loss
            {
                self.chosen[place] = site;
                self.assign(pace)?;
                failures = 0;
            } else if failures == sites.len() {
                break;
            } else if steps > STEPS_IN_A_BATCH {
                pace.spend(std::mem::take(&mut steps))?;
            }
        }
        pace.spend(steps)
    }

    fn assign(&mut self, pace: &Pace<'_>) -> Result<(), Stop> {
        self.clients.fill(Client::default());
        for (place, &site) in (0..).zip(&self.chosen) {
            for entry in self.savings.column(site) {
                let client = &mut self.clients[entry.client as usize];
                client.second = client.second.max(entry.saving.min(client.best));
                if entry.saving > client.best {
                    (client.best, client.owner) = (entry.saving, place);
                }
            }
        }
        self.losses.clear();
        self.losses.resize(self.chosen.len(), 0);
        self.saved = 0;
        for client in &self.clients {
            self.saved += i64::from(client.best);
            self.losses[client.owner as usize] += i64::from(client.best - client.second);
        }
        pace.spend(8 * self.clients.len())
    }
}
