//! Sets of faces in a machine word, and floods through them.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use crate::solve::fold::atlas::Atlas;
use crate::solve::fold::frame::HEADINGS;

pub(super) trait FaceSet:
    Copy
    + Eq
    + Sync
    + From<bool>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const EMPTY: Self;

    fn low_byte(self) -> u8;

    fn only(face: usize) -> Self {
        Self::from(true) << face
    }

    fn of(faces: impl Iterator<Item = usize>) -> Self {
        faces.fold(Self::EMPTY, |set, face| set | Self::only(face))
    }

    fn has(self, face: usize) -> bool {
        (self >> face).low_byte() & 1 == 1
    }
}

macro_rules! face_sets {
    ($($word:ty),*) => {$(
        impl FaceSet for $word {
            const EMPTY: Self = 0;

            fn low_byte(self) -> u8 {
                self as u8
            }
        }
    )*};
}

face_sets!(u32, u64, u128);

/// For each byte of a set and each value of it, the faces at or beside those faces.
pub(super) struct Surroundings<S>(Box<[[S; 256]; 16]>);

impl<S: FaceSet> Surroundings<S> {
    pub fn new(atlas: &Atlas) -> Self {
        let mut table = Box::new([[S::EMPTY; 256]; 16]);
        for face in 0..atlas.area() {
            let around = S::of(HEADINGS.map(|edge| atlas.beyond(face, edge).0).chain([face]));
            let entries = table[face / 8].iter_mut().enumerate();
            for (_, entry) in entries.filter(|(value, _)| value >> (face % 8) & 1 == 1) {
                *entry = *entry | around;
            }
        }
        Self(table)
    }

    /// The faces and their neighbours.
    #[inline(always)]
    pub fn of(&self, faces: S) -> S {
        let around = |byte: usize| self.0[byte][usize::from((faces >> (8 * byte)).low_byte())];
        (0..size_of::<S>()).fold(S::EMPTY, |all, byte| all | around(byte))
    }
}
