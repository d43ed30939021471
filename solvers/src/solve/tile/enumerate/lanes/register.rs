//! What an instruction set must give, and how two of its registers act as a wider one.

use std::ops::{BitAnd, BitOr, BitXor};

/// Some words of 64 bits.
///
/// # Safety
///
/// The type has no padding, and any bytes are a value of it.
pub(in super::super) unsafe trait Register:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn without(self, other: Self) -> Self;
    fn shift_words_left(self, bits: u32) -> Self;
    fn shift_words_right(self, bits: u32) -> Self;
    /// Whether any bit is set.
    fn any(self) -> bool;

    /// Adds three bits in each lane, and gives the sum's low bit and its carry.
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        let odd = self ^ second;
        (odd ^ third, (self & second) | (odd & third))
    }
}

/// Defines a [`Register`] around a type of the processor's, from its three operators and the bodies
/// of its methods. It may be used only where the processor has their instructions.
#[allow(unused_macros, reason = "a processor without vectors uses words")]
macro_rules! register {
    (
        $visibility:vis struct $name:ident($raw:ty): $and:path, $or:path, $xor:path;
        $(fn $method:ident($($parameters:tt)*) -> $output:ty $body:block)*
    ) => {
        #[derive(Clone, Copy)]
        $visibility struct $name($raw);

        register!(@operator $name, BitAnd, bitand, $and);
        register!(@operator $name, BitOr, bitor, $or);
        register!(@operator $name, BitXor, bitxor, $xor);

        // SAFETY: the processor's types are plain bytes.
        unsafe impl Register for $name {
            $(register!(@method fn $method($($parameters)*) -> $output $body);)*
        }
    };
    (@operator $name:ident, $operator:ident, $method:ident, $instruction:path) => {
        impl std::ops::$operator for $name {
            type Output = Self;
            register!(@method fn $method(self, other: Self) -> Self {
                Self($instruction(self.0, other.0))
            });
        }
    };
    (@method fn $method:ident($($parameters:tt)*) -> $output:ty $body:block) => {
        #[inline(always)]
        #[allow(unused_unsafe, reason = "WebAssembly's instructions are safe")]
        fn $method($($parameters)*) -> $output {
            // SAFETY: the processor has the instructions, which is all that they ask.
            unsafe { $body }
        }
    };
}

#[allow(unused_imports, reason = "as above")]
pub(super) use register;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Pair<R>(R, R);

// SAFETY: it is two registers end to end.
unsafe impl<R: Register> Register for Pair<R> {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0.without(other.0), self.1.without(other.1))
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        Self(self.0.shift_words_left(bits), self.1.shift_words_left(bits))
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        Self(self.0.shift_words_right(bits), self.1.shift_words_right(bits))
    }

    #[inline(always)]
    fn any(self) -> bool {
        (self.0 | self.1).any()
    }
}

macro_rules! half_by_half {
    ($operator:ident, $method:ident) => {
        impl<R: Register> $operator for Pair<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    };
}

half_by_half!(BitAnd, bitand);
half_by_half!(BitOr, bitor);
half_by_half!(BitXor, bitxor);

// SAFETY: it is plain bytes.
unsafe impl Register for u64 {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}
