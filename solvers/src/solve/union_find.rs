//! Disjoint sets of numbers, in which each points to another of its set or to itself.

/// The member that stands for a whole set, found along a path that it shortens.
pub(super) fn root(parents: &mut [u32], mut member: u32) -> u32 {
    while parents[member as usize] != member {
        parents[member as usize] = parents[parents[member as usize] as usize];
        member = parents[member as usize];
    }
    member
}

/// Makes one set of those of some members. The least member stands for it, if each did before.
pub(super) fn join(parents: &mut [u32], first: u32, others: impl Iterator<Item = u32>) {
    others.fold(root(parents, first), |joined, member| {
        let other = root(parents, member);
        parents[joined.max(other) as usize] = joined.min(other);
        joined.min(other)
    });
}
