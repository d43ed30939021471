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

/// The neighbours of sets of faces that fill at most so many bytes.
pub(super) struct Surroundings<S, const BYTES: usize> {
    /// For each byte of a set and each value of it, the faces at or beside those faces.
    table: Box<[[S; 256]; BYTES]>,
}

impl<S: FaceSet, const BYTES: usize> Surroundings<S, BYTES> {
    /// For sets in which each face has this bit.
    pub fn new(atlas: &Atlas, bit: impl Fn(usize) -> usize) -> Self {
        let mut table = Box::new([[S::EMPTY; 256]; BYTES]);
        for face in 0..atlas.area() {
            let beside = HEADINGS.map(|edge| atlas.beyond(face, edge).0);
            let around = S::of(beside.filter(|&next| next < atlas.area()).chain([face]).map(&bit));
            let entries = table[bit(face) / 8].iter_mut().enumerate();
            for (_, entry) in entries.filter(|(value, _)| value >> (bit(face) % 8) & 1 == 1) {
                *entry = *entry | around;
            }
        }
        Self { table }
    }

    /// The faces and their neighbours.
    #[inline(always)]
    pub fn of(&self, faces: S) -> S {
        let around = |byte: usize| self.table[byte][usize::from((faces >> (8 * byte)).low_byte())];
        (0..BYTES).fold(S::EMPTY, |all, byte| all | around(byte))
    }

    #[inline(always)]
    pub fn of_one(&self, face: usize) -> S {
        self.table[face / 8][1 << (face % 8)]
    }
}
