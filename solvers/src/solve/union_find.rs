//! Disjoint sets of numbers, in which each points to another of its set or to itself.

/// The member that stands for a whole set, found along a path that it shortens.
pub(super) fn root(parents: &mut [u32], mut member: u32) -> u32 {
    while parents[member as usize] != member {
        parents[member as usize] = parents[parents[member as usize] as usize];
        member = parents[member as usize];
    }
    member
}
