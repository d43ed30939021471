//! The moves of the census, packed so that it can compare and filter them quickly.

use crate::solve::fold::atlas::Pose;

/// A square in one word: its place on the paper, and its pose on the solid.
///
/// From the top, it holds 8 bits of rank, 8 spare, 16 of place, and the pose. The parts
/// are made separately and joined by `|`. Moves of lower rank are smaller.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move(u64);

impl Move {
    /// No real move, since ranks start at 1.
    pub const NONE: Self = Self(0);
    pub const LAST: Self = Self(u64::MAX);

    pub fn with_rank(rank: usize) -> Self {
        Self((rank as u64 + 1) << 56)
    }

    pub fn with_place(place: usize) -> Self {
        Self((place as u64) << 32)
    }

    pub fn with_pose(pose: Pose) -> Self {
        Self(pose.0.into())
    }

    /// Notes an index in the spare bits, so that the least of a list tells where it stands.
    pub fn with_index(index: usize) -> Self {
        Self((index as u64) << 48)
    }

    pub fn index(self) -> usize {
        usize::from((self.0 >> 48) as u8)
    }

    pub fn place(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    pub fn pose(self) -> Pose {
        Pose(self.0 as u32 % POSES as u32)
    }

    pub fn face(self) -> usize {
        self.pose().face()
    }
}

/// More than any solid of the census has.
pub(super) const POSES: usize = 1024;

impl std::ops::BitOr for Move {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
