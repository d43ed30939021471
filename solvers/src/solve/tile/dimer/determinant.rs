//! The exact determinant of a band matrix: Gaussian elimination modulo as many primes as Hadamard's
//! bound asks for, joined by the Chinese remainder theorem.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;

/// Different columns, with their entries.
pub(super) type Row = Vec<(u32, i32)>;

/// The determinant of a square matrix, without its sign.
pub(super) fn magnitude(rows: &[Row], context: &Context) -> Result<BigUint, Stop> {
    if rows.iter().any(Vec::is_empty) {
        return Ok(BigUint::ZERO);
    }
    let squared_length = |row: &Row| row.iter().map(|&(_, x)| f64::from(x).powi(2)).sum::<f64>();
    let bits: f64 = rows.iter().map(|row| squared_length(row).log2() / 2.0).sum();
    // Each prime gives over 30 bits, and two bits more allow for the sign and for rounding.
    let wanted = ((bits + 2.0) / 30.0).ceil() as usize;
    let (mut primes, mut pace) = (Vec::new(), Pace::new(context));
    for prime in (1 << 30..1 << 31).rev().filter(|&number| is_prime(number)).take(wanted) {
        pace.step(1 << 12)?;
        primes.push(prime);
    }
    let next = AtomicUsize::new(0);
    let work = |_| {
        let mut residues = Vec::new();
        while let Some(&prime) = primes.get(next.fetch_add(1, Relaxed)) {
            residues.push((prime, modulo(rows, prime, context)?));
            context.advance_progress(next.load(Relaxed).min(wanted) as f64 / wanted as f64);
        }
        Ok(residues)
    };
    let residues = context.on_each_thread(work).into_iter().collect::<Result<Vec<_>, Stop>>()?;
    let (mut value, mut modulus) = (BigUint::ZERO, BigUint::from(1u8));
    for (prime, residue) in residues.into_iter().flatten() {
        let reduced = |number: &BigUint| (number % prime).iter_u64_digits().next().unwrap_or(0);
        let missing = residue + prime - reduced(&value);
        value += &modulus * (missing * inverse(reduced(&modulus), prime) % prime);
        modulus *= prime;
    }
    let negated = modulus - &value;
    Ok(value.min(negated))
}

fn modulo(rows: &[Row], prime: u64, context: &Context) -> Result<u64, Stop> {
    let span = |row: &Row| {
        let columns = row.iter().map(|&(column, _)| column as usize);
        columns.clone().min().unwrap_or(0)..columns.max().map_or(0, |last| last + 1)
    };
    let mut waiting: Vec<usize> = (0..rows.len()).collect();
    sort_by_key(&mut waiting, |&row| std::cmp::Reverse(span(&rows[row]).start));
    // The rows that have begun and given no pivot: number, first column, and entries from there on.
    let mut active = Vec::<(usize, usize, Vec<u32>)>::new();
    let (mut product, mut order) = (1, Vec::with_capacity(rows.len()));
    let (mut pace, mut memory) = (Pace::new(context), context.reserve(0)?);
    for column in 0..rows.len() {
        while let Some(row) = waiting.pop_if(|row| span(&rows[*row]).start == column) {
            let mut entries = vec![0; span(&rows[row]).len()];
            for &(at, entry) in &rows[row] {
                entries[at as usize - column] = i64::from(entry).rem_euclid(prime as i64) as u32;
            }
            active.push((row, column, entries));
        }
        let leads = |(_, first, entries): &(usize, usize, Vec<u32>)| {
            entries.get(column - first).is_some_and(|&entry| entry != 0)
        };
        let candidates = (0..active.len()).filter(|&place| leads(&active[place]));
        let Some(shortest) =
            candidates.min_by_key(|&place| active[place].1 + active[place].2.len())
        else {
            return Ok(0);
        };
        let (row, first, entries) = active.swap_remove(shortest);
        let pivot_row = &entries[column - first..];
        product = product * u64::from(pivot_row[0]) % prime;
        order.push(row);
        let per_pivot = prime - inverse(pivot_row[0].into(), prime);
        for (_, first, entries) in active.iter_mut().filter(|row| leads(row)) {
            let entries = &mut entries[column - *first..];
            add_multiple(entries, pivot_row, u64::from(entries[0]) * per_pivot % prime, prime);
        }
        pace.step(100 + active.len() * (8 + pivot_row.len() / 2))?;
        if column % 64 == 0 {
            memory.resize(active.iter().map(|(_, _, entries)| size_of_val(&entries[..])).sum())?;
        }
    }
    Ok(if is_odd_permutation(order) { prime - product } else { product })
}

/// By Shoup's multiplication, which needs no division in the loop.
fn add_multiple(row: &mut [u32], other: &[u32], factor: u64, prime: u64) {
    let (share, factor, prime) = (((factor << 32) / prime) as u32, factor as u32, prime as u32);
    let reduced = |value: u32| {
        let less = value.wrapping_sub(prime);
        less.wrapping_add(prime & (less.cast_signed() >> 31).cast_unsigned())
    };
    for (entry, &value) in row.iter_mut().zip(other) {
        let quotient = ((u64::from(value) * u64::from(share)) >> 32) as u32;
        let product = value.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(prime));
        *entry = reduced(*entry + reduced(product));
    }
}

fn is_odd_permutation(mut order: Vec<usize>) -> bool {
    let mut is_odd = false;
    for place in 0..order.len() {
        while order[place] != place {
            let target = order[place];
            order.swap(place, target);
            is_odd = !is_odd;
        }
    }
    is_odd
}

fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        let square = power * power % modulus;
        if exponent >> bit & 1 == 1 { square * base % modulus } else { square }
    })
}

fn inverse(value: u64, prime: u64) -> u64 {
    power(value, prime - 2, prime)
}

/// Fermat's test spares nearly all composite numbers the trial division.
fn is_prime(number: u64) -> bool {
    let mut divisors = (3..=number.isqrt() as u32).step_by(2);
    number % 2 == 1
        && power(2, number - 1, number) == 1
        && divisors.all(|divisor| !(number as u32).is_multiple_of(divisor))
}
