//! Runs the arithmetic on toy curves, for every key, every scalar and every window size.
//!
//! A point is known by its logarithm, its index among the multiples of the generator. So the expected sum
//! `a·G + b·K` is the point at index `a + b·k`, and needs no formula.

use super::curve::Curve;
use super::curve::Slot;
use super::digits::{Digits, Sliding, Term, window_count};
use super::ecdsa::{EcdsaCurve, Equation, x_by_ladder};
use super::jacobian::Jacobian;
use super::ladder::{self, AddTerm, Point};
use super::tables::{Tables, WINDOW_BITS, Windows};
use super::toy::{Edwards, Residue, Small, Tiny, Weierstrass, Wide, multiples};
use super::weierstrass::{Affine, Fraction, invert_each, x_of_each_sum, x_of_sum};
use core::ops::RangeInclusive;
use std::{collections::BTreeSet, vec, vec::Vec};

/// The product's window sizes, and narrower ones, which give even a toy's scalars many rows.
const ALL_WINDOW_BITS: RangeInclusive<usize> = 1..=*WINDOW_BITS.end();
const BATCH: usize = 32;
/// Every number of odd multiples that the ladder takes.
const ALL_ODD_MULTIPLES: [usize; 6] = [1, 2, 4, 8, 16, 32];

/// What a sum of terms meets first, of the cases that the fast formulas leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exception {
    NoTerms,
    Doubling,
    /// A point and its inverse, with more terms to come.
    InfinityOnTheWay,
    InfinityAtTheEnd,
}

const EVERY_EXCEPTION: [Exception; 4] =
    [Exception::NoTerms, Exception::Doubling, Exception::InfinityOnTheWay, Exception::InfinityAtTheEnd];

/// The sum by the schoolbook's formulas, or why ours must give up.
fn sum_naively<'a, const P: usize, const B: usize, const N: usize>(
    terms: impl Iterator<Item = Term<'a, Affine<Residue<P>>>>,
) -> Result<Weierstrass<P, B, N>, Exception> {
    let signed = |Term { point: &Affine { x, y }, negated }: Term<'_, Affine<Residue<P>>>| {
        Weierstrass(Some([x, if negated { -y } else { y }]))
    };
    let mut points = terms.map(signed).peekable();
    let mut sum = points.next().ok_or(Exception::NoTerms)?;
    while let Some(point) = points.next() {
        match point {
            _ if point == sum => return Err(Exception::Doubling),
            _ if point != -sum => sum += &point,
            _ if points.peek().is_some() => return Err(Exception::InfinityOnTheWay),
            _ => return Err(Exception::InfinityAtTheEnd),
        }
    }
    Ok(sum)
}

fn divided<const P: usize>(x: Option<Fraction<Residue<P>>>) -> Option<Residue<P>> {
    x.map(|x| x.numerator / x.denominator)
}

fn digits(scalars: [usize; 2]) -> [Digits; 2] {
    scalars.map(|scalar| Digits::new(scalar.to_le_bytes()))
}

fn every_pair(order: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..order).flat_map(move |a| (0..order).map(move |b| [a, b]))
}

fn with_every_window_size<K: Curve + Clone>(key: &K, mut check: impl FnMut(&Tables<'_, K>)) {
    for windows in ALL_WINDOW_BITS.map(Windows::new::<K>) {
        let mut slots = vec![Slot::default(); windows.slots()];
        windows.fill(key, &mut slots);
        check(&windows.tables(&slots));
    }
}

#[test]
fn the_toy_curves_are_the_groups_that_they_claim_to_be() {
    fn is_cyclic<P: Copy + PartialEq + core::ops::Add<Output = P>>(points: &[P]) -> bool {
        every_pair(points.len()).all(|[i, j]| points[i] + points[j] == points[(i + j) % points.len()])
    }
    fn are_same<P: PartialEq>(points: &[P], solutions: impl Iterator<Item = P>) -> bool {
        solutions.map(|point| usize::from(points.contains(&point))).eq(vec![1; points.len()])
    }
    let (tiny, small, edwards) = (Tiny::points(), Small::points(), multiples(Edwards::OF_FULL_ORDER));
    assert_eq!([tiny.len(), small.len(), Wide::points().len()], [17, 37, 8263]);
    assert_eq!(edwards.len(), 8 * Edwards::ORDER);
    assert!(is_cyclic(&tiny) && is_cyclic(&small) && is_cyclic(&edwards));
    assert!(are_same(&tiny[1..], Residue::all().flat_map(Tiny::with_x)));
    assert!(are_same(&small[1..], Residue::all().flat_map(Small::with_x)));
    let on_edwards = |&Edwards([x, y]): &Edwards| y * y - x * x == Residue(1) + Edwards::D * x * x * y * y;
    assert!(are_same(&edwards, every_pair(137).map(|xy| Edwards(xy.map(Residue))).filter(on_edwards)));
}

#[test]
fn a_digit_is_right_for_every_content_of_every_window_of_a_full_scalar() {
    for bits in ALL_WINDOW_BITS {
        let magnitudes: Vec<i32> = (1..=1 << (bits - 1)).collect();
        for (window, surrounding_byte) in (0..window_count(256, bits)).flat_map(|w| [(w, 0), (w, 0xff)]) {
            // Bit 0 of `content` is the one below the window. Past either end of the scalar, bits are zero.
            let places = (0..=bits).filter_map(|bit| Some((bit, (window * bits + bit).checked_sub(1)?)));
            let places: Vec<_> = places.filter(|&(_, place)| place < 256).collect();
            let possible: i32 = places.iter().map(|(bit, _)| 1 << bit).sum();
            for content in (0..2 << bits).filter(|content| content & !possible == 0) {
                let mut scalar = [surrounding_byte; 32];
                for &(bit, place) in &places {
                    scalar[place / 8] &= !(1 << (place % 8));
                    scalar[place / 8] |= u8::from(content >> bit & 1 == 1) << (place % 8);
                }
                let term = Digits::new(scalar).term(&magnitudes, window, bits);
                let digit = term.map_or(0, |term| if term.negated { -term.point } else { *term.point });
                assert_eq!(digit, content / 2 + content % 2 - (content >> bits << bits), "{bits} {window}");
            }
        }
    }
}

#[test]
fn sliding_digits_add_up_to_their_scalar_wherever_it_stands() {
    // Ten bits are more than the widest window and the bit below it. They stand at each end of a full scalar.
    for (count, shift) in
        ALL_ODD_MULTIPLES.into_iter().flat_map(|count| [0, 5, 100, 246].map(|shift| (count, shift)))
    {
        let odd_numbers: Vec<i64> = (1..).step_by(2).take(count).collect();
        for value in 0..1 << 10 {
            let scalar = Digits::new(p256::U256::from_u64(value).shl(shift).to_le_bytes().iter().copied());
            let mut digits = Sliding::new(&scalar, &odd_numbers);
            let terms = (0..=256).rev().filter_map(|place| Some((place, digits.term_at(place as usize)?)));
            let (places, values): (Vec<_>, Vec<_>) = terms
                .map(|(place, Term { point, negated })| {
                    (place, if negated { -point } else { *point } << (place - shift))
                })
                .unzip();
            assert_eq!(values.iter().sum::<i64>(), value as i64, "{count} {shift}");
            assert!(places.len() <= 11_usize.div_ceil(count.ilog2() as usize + 2), "{count} {shift} {value}");
        }
    }
}

/// Every way to write every point: each z for a finite one, and each x and y for infinity.
fn spellings<const P: usize, const B: usize, const N: usize>(
    point: Weierstrass<P, B, N>,
) -> Vec<Jacobian<Residue<P>>> {
    match point.0 {
        Some([x, y]) => {
            Residue::all().skip(1).map(|z| Jacobian { x: x * z * z, y: y * z * z * z, z }).collect()
        }
        None => {
            every_pair(P).map(|[x, y]| Jacobian { x: Residue(x), y: Residue(y), z: Residue(0) }).collect()
        }
    }
}

fn double_and_add_every_spelling<const P: usize, const B: usize, const N: usize>() {
    let plain = |Jacobian { x, y, z }: Jacobian<Residue<P>>| {
        Weierstrass::<P, B, N>((z.0 != 0).then(|| [x / (z * z), y / (z * z * z)]))
    };
    let points = Weierstrass::<P, B, N>::points();
    let all: Vec<_> = points.iter().flat_map(|&point| spellings(point)).collect();
    for &first in &all {
        let mut doubled = first;
        doubled.double_times(1);
        assert_eq!(plain(doubled), plain(first) + plain(first));
        for (second, negated) in all.iter().flat_map(|second| [(second, false), (second, true)]) {
            let expected = plain(first) + if negated { -plain(*second) } else { plain(*second) };
            let mut sum = first;
            sum.add_term(Term { point: second, negated });
            assert_eq!(plain(sum), expected);
            if second.z == Residue(1) {
                let mut sum = first;
                sum.add_term(Term { point: &plain(*second).point(), negated });
                assert_eq!(plain(sum), expected);
            }
        }
    }
}

// Equal points, inverse points and infinity on either side are all among the pairs.
#[test]
fn jacobian_formulas_are_right_for_every_spelling_of_every_pair_of_points() {
    double_and_add_every_spelling::<23, 15, 17>();
    double_and_add_every_spelling::<43, 10, 37>();
}

#[test]
fn exactly_the_points_of_the_curve_are_on_it() {
    let points = Small::points();
    for [x, y] in every_pair(43).map(|pair| pair.map(Residue)) {
        assert_eq!(Affine { x, y }.is_on_curve(&Residue(10)), points.contains(&Weierstrass(Some([x, y]))));
    }
}

#[test]
fn values_are_inverted_together_as_they_are_alone() {
    for [first, len] in every_pair(BATCH + 1) {
        let values = || (0..len).map(|index| Residue::<23>(1 + (first + index * index) % 22));
        let mut inverses: heapless::Vec<_, BATCH> = values().collect();
        invert_each(&mut inverses);
        assert!(values().zip(inverses).map(|(value, inverse)| value * inverse).eq(vec![Residue(1); len]));
    }
}

/// Adds every sequence of up to `longest` points by both sets of formulas. A term is negated at odd places.
fn add_every_sequence<const P: usize, const B: usize, const N: usize>(longest: u32) {
    let points = Weierstrass::<P, B, N>::points();
    let stored: Vec<_> = points.iter().map(|point| point.0.map(|[x, y]| Affine { x, y })).collect();
    // The places of a number in base N are a sequence's logarithms. Zero stands for no term.
    let term = |sequence: usize, place: u32| {
        Some(Term { point: stored[sequence / N.pow(place) % N].as_ref()?, negated: place % 2 == 1 })
    };
    let sequences: Vec<_> = (0..N.pow(longest)).collect();
    let mut met = BTreeSet::new();
    for batch in sequences.chunks(BATCH) {
        let rounds = (0..longest).map(|place| batch.iter().map(move |&sequence| term(sequence, place)));
        let mut together = x_of_each_sum::<_, BATCH>(rounds);
        for &sequence in batch {
            let terms = || (0..longest).filter_map(|place| term(sequence, place));
            let expected = sum_naively::<P, B, N>(terms());
            met.extend(expected.err());
            let expected = expected.ok().and_then(Weierstrass::x);
            assert_eq!(divided(x_of_sum(terms())), expected, "{sequence} alone");
            assert_eq!(divided(together.next().unwrap()), expected, "{sequence} in a batch");
        }
    }
    assert!(met.into_iter().eq(EVERY_EXCEPTION));
}

// Only x comes back. A third term shows a wrong y, and a fourth shows one that starts from a scaled point.
#[test]
fn the_formulas_add_every_sequence_of_points_or_give_up_exactly_where_they_must() {
    add_every_sequence::<23, 15, 17>(4);
    add_every_sequence::<43, 10, 37>(3);
}

/// Checks the ladder and the tables on each pair of scalars, and returns the exceptions that the tables met.
fn sum_on_weierstrass<const P: usize, const B: usize, const N: usize>(
    points: &[Weierstrass<P, B, N>],
    k: usize,
    pairs: &[[usize; 2]],
) -> BTreeSet<Exception> {
    let cases: Vec<_> = pairs.iter().map(|&[a, b]| (digits([a, b]), points[(a + b * k) % N])).collect();
    for (scalars, expected) in &cases {
        assert_eq!(divided(x_by_ladder(&points[k], scalars)), expected.x());
    }
    let mut met = BTreeSet::new();
    with_every_window_size(&points[k], |tables| {
        for (scalars, expected) in &cases {
            let x = divided(x_of_sum(tables.terms(scalars)));
            if x.is_none() {
                met.insert(sum_naively::<P, B, N>(tables.terms(scalars)).unwrap_err());
            } else {
                assert_eq!(x, expected.x(), "{k} {:?}", tables.windows);
            }
        }
    });
    met
}

#[test]
fn every_key_and_pair_of_scalars_on_a_weierstrass_curve() {
    let (points, pairs) = (Small::points(), Vec::from_iter(every_pair(37)));
    let met: BTreeSet<_> = (1..37).flat_map(|k| sum_on_weierstrass(&points, k, &pairs)).collect();
    assert!(met.into_iter().eq(EVERY_EXCEPTION));
}

#[test]
fn every_scalar_that_spans_two_of_the_widest_windows() {
    // Multiplying by 1,000 permutes the scalars, so a and b each take every value. The other pairs sum to infinity.
    let pairs: Vec<_> = (0..8263).flat_map(|a| [[a, a * 1000 % 8263], [(8263 - a) * 2 % 8263, a]]).collect();
    assert!(sum_on_weierstrass(&Wide::points(), 2, &pairs).into_iter().eq(EVERY_EXCEPTION));
}

// Keys of small and of mixed order are among them, and a sum must keep their small-order part exactly.
#[test]
fn every_key_and_pair_of_scalars_on_an_edwards_curve() {
    let points = multiples(Edwards::OF_FULL_ORDER);
    let mut sums = BTreeSet::new();
    for (k, key) in points.iter().enumerate() {
        let case = |[a, b]: [usize; 2]| (digits([a, b]), (8 * a + b * k) % points.len());
        let cases: Vec<_> = every_pair(Edwards::ORDER).map(case).collect();
        for count in ALL_ODD_MULTIPLES {
            let [of_g, of_k] = key.bases().map(|base| {
                let mut multiples = vec![Edwards::default(); count];
                ladder::fill_odd_multiples(&mut multiples, &base);
                multiples
            });
            for (scalars, expected) in &cases {
                assert_eq!(
                    ladder::sum(&of_g, &of_k, scalars, Edwards::SCALAR_BITS),
                    points[*expected],
                    "{k} {count}"
                );
                sums.insert(*expected);
            }
        }
        with_every_window_size(key, |tables| {
            for (scalars, expected) in &cases {
                assert_eq!(tables.sum(scalars), points[*expected], "{k} {:?}", tables.windows);
            }
        });
    }
    assert_eq!(sums.len(), points.len(), "the identity and each point of small order came up as a sum");
}

#[test]
fn every_ecdsa_signature_of_every_digest_under_every_key() {
    let (points, order, prime) = (Tiny::points(), 17, 23);
    let mut met = BTreeSet::new();
    for k in 1..order {
        let signatures = every_pair(order).filter(|pair| !pair.contains(&0)).map(|pair| pair.map(Residue));
        let equations: Vec<Equation<Tiny>> =
            signatures.flat_map(|[r, s]| Residue::all().map(move |z| Equation { z, r, s })).collect();
        let by_definition = |&Equation { z, r, s }: &Equation<Tiny>| {
            let x = points[((z + r * Residue(k)) / s).0].x().map(|x| x.0);
            met.insert(match x {
                None => "refused at infinity",
                Some(x) if x == r.0 => "valid",
                Some(x) if x == r.0 + order => "valid with an x above the order",
                Some(x) if x + prime == r.0 + order => "refused though r plus the order wraps around to x",
                Some(_) => "refused",
            });
            x.is_some_and(|x| x % order == r.0)
        };
        let expected: Vec<_> = equations.iter().map(by_definition).collect();
        assert!(equations.iter().map(|equation| equation.holds_by_ladder(&points[k])).eq(expected.clone()));
        with_every_window_size(&points[k], |tables| {
            let together =
                equations.chunks(BATCH).map(|batch| Equation::each_by_tables::<BATCH>(batch, tables));
            let mut together = together.flatten();
            for (equation @ &Equation { z, r, s }, &expected) in equations.iter().zip(&expected) {
                let scalars = digits([(z / s).0, (r / s).0]);
                let is_covered = sum_naively::<23, 15, 17>(tables.terms(&scalars)).is_ok();
                if expected && !is_covered {
                    met.insert("valid, but left to the plain check");
                }
                let expected = is_covered.then_some(expected);
                assert_eq!(equation.holds_by_tables(tables), expected, "{k} {z:?} {r:?} {s:?}");
                assert_eq!(together.next(), Some(expected), "{k} {z:?} {r:?} {s:?}");
            }
        });
    }
    assert_eq!(met.len(), 6, "{met:?}");
}

#[test]
fn tables_count_as_filled_only_for_their_own_key_and_to_their_end() {
    let points = Tiny::points();
    for (key, windows) in points[1..].iter().zip(ALL_WINDOW_BITS.map(Windows::new::<Tiny>).cycle()) {
        let mut slots = vec![Slot::default(); windows.slots()];
        assert!(!windows.were_filled(key, &slots));
        windows.fill(key, &mut slots);
        assert!(points.iter().all(|other| windows.were_filled(other, &slots) == (other == key)));
        slots.pop();
        assert!(!windows.were_filled(key, &slots));
        slots.push(Slot::default());
        assert!(!windows.were_filled(key, &slots));
    }
}

// The header and the manual publish sizes that follow from these.
#[test]
fn the_widest_windows_that_fit_are_chosen() {
    let slots = [4, 5, 6, 7, 8, 9, 10, 11, 12].map(|bits| Windows::new::<Wide>(bits).slots());
    assert_eq!(slots, [65, 97, 193, 385, 513, 1025, 2049, 4097, 8193]);
    for room in 0..10_000 {
        let widest = slots.iter().copied().rfind(|&slots| slots <= room);
        assert_eq!(Windows::widest::<Wide>(room).map(Windows::slots), widest);
    }
    let clamped = [0, 4, 8, 12, usize::MAX].map(|bits| Windows::clamped::<Wide>(bits).slots());
    assert_eq!(clamped, [65, 65, 513, 8193, 8193]);
}
