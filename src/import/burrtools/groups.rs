//! The pieces of a problem that need not come apart from each other.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::xml::{Read, number, optional_number, unsupported};
use crate::words::quoted;

/// Some copies of a shape are in a group.
pub(super) struct Membership<'a, 'b> {
    node: Node<'a, 'b>,
    group: usize,
    shape: usize,
    copies: usize,
    /// The most copies that the problem uses.
    most: usize,
}

/// Those of one part. Its attribute is for all its copies, and a child element for some.
pub(super) fn memberships<'a, 'b>(
    part: Node<'a, 'b>,
    shape: usize,
    most: usize,
) -> Read<Vec<Membership<'a, 'b>>> {
    let membership = |node, group, copies| Membership { node, group, shape, copies, most };
    let mut all =
        Vec::from_iter(optional_number(part, "group")?.map(|it| membership(part, it, most)));
    for node in part.children().filter(|child| child.has_tag_name("group")) {
        all.push(membership(node, number(node, "group")?, number(node, "count")?.min(most)));
    }
    all.retain(|it| it.group != 0 && it.copies > 0);
    Ok(all)
}

/// The shapes of each group that has more than one piece.
pub(super) fn of(memberships: &[Membership<'_, '_>], problem: &str) -> Read<Vec<Vec<usize>>> {
    let mut groups = BTreeMap::<usize, Vec<_>>::new();
    memberships.iter().for_each(|it| groups.entry(it.group).or_default().push(it));
    groups.retain(|_, members| members.len() > 1 || members[0].copies > 1);
    let mut homes = BTreeMap::new();
    for it in groups.values().flatten() {
        if it.copies < it.most || *homes.entry(it.shape).or_insert(it.group) != it.group {
            let message = format!(
                "{} shares out the copies of `S{}` among groups, which a spec cannot say",
                quoted(problem),
                it.shape + 1
            );
            let help = "in BurrTools, put all the copies of the shape in one group, or in none";
            return Err(unsupported(it.node, message, help));
        }
    }
    Ok(groups.values().map(|members| members.iter().map(|it| it.shape).collect()).collect())
}
