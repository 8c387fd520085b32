//! Runs prepared keys and batches on a toy curve, where nearly every batch meets the formulas' exceptions.

use super::batch::{BATCH, SignatureCheck};
use super::{Key, Prepared, Sealed, Signature, Slot, Verifier};
use crate::signature::arithmetic::ecdsa::Equation;
use crate::signature::arithmetic::tables::Tables;
use crate::signature::arithmetic::toy::{Residue, Tiny};
use crate::signature::verifier::Scheme;
use crate::signature::verifier::mismatch_unless;
use crate::{Failure, Reason};
use std::{format, vec, vec::Vec};

impl Key for Tiny {}
impl Sealed for Tiny {}

impl Verifier<Self> for Tiny {
    fn key(&self) -> &Self {
        self
    }

    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        mismatch_unless(self.equation(message, signature)?.holds_by_ladder(self))
    }
}

/// A message is one byte, its own digest. A signature starts with r and s.
impl Scheme for Tiny {
    type Equation = Equation<Self>;

    fn equation(&self, message: &[&[u8]], signature: &Signature) -> Result<Equation<Self>, Failure> {
        let [z, r, s] = [message[0][0], signature[0], signature[1]].map(|byte| Residue(byte.into()));
        if r.0 * s.0 == 0 { Err(Reason::SignatureOutOfRange.into()) } else { Ok(Equation { z, r, s }) }
    }

    fn holds(&self, tables: &Tables<'_, Self>, equation: &Equation<Self>) -> bool {
        equation.holds_by_tables(tables).unwrap_or_else(|| equation.holds_by_ladder(self))
    }

    fn each_holds(&self, tables: &Tables<'_, Self>, equations: &[Equation<Self>], holds: &mut [bool]) {
        let by_tables = Equation::each_by_tables::<BATCH>(equations, tables);
        for ((holds, equation), by_tables) in holds.iter_mut().zip(equations).zip(by_tables) {
            *holds = by_tables.unwrap_or_else(|| equation.holds_by_ladder(self));
        }
    }
}

struct Case {
    message: [u8; 1],
    signature: Signature,
    expected: Result<(), Failure>,
}

/// Every digest, r and s, with the verdict that ECDSA's definition gives under the key `k·G`.
fn every_case(k: usize) -> Vec<Case> {
    let points = Tiny::points();
    let case = |number: usize| {
        let [z, r, s] = [number / 289, number % 17, number / 17 % 17].map(Residue::<17>);
        let mut signature = [0; 64];
        (signature[0], signature[1]) = (r.0 as u8, s.0 as u8);
        let expected = match (r.0, s.0) {
            (0, _) | (_, 0) => Err(Reason::SignatureOutOfRange),
            _ if points[((z + r * Residue(k)) / s).0].x().is_some_and(|x| x.0 % 17 == r.0) => Ok(()),
            _ => Err(Reason::SignatureMismatch),
        };
        Case { message: [z.0 as u8], signature, expected: expected.map_err(Failure::from) }
    };
    (0..17 * 17 * 17).map(case).collect()
}

fn prepare(k: usize) -> Prepared<Tiny, Vec<Slot<Tiny>>> {
    Prepared::new(Tiny::points()[k], vec![Slot::default(); Slot::<Tiny>::needed(4)]).unwrap()
}

#[test]
fn every_signature_gets_its_own_verdict_alone_and_in_a_batch() {
    for k in 1..17 {
        let (key, cases) = (prepare(k), every_case(k));
        let expected = || cases.iter().map(|case| case.expected);
        assert!(cases.iter().map(|case| key.verify(&[&case.message], &case.signature)).eq(expected()));
        assert!(
            key.verify_batch(cases.iter().map(|case| (&case.message[..], &case.signature))).eq(expected())
        );
    }
}

#[test]
fn records_keep_their_order_and_verdicts_in_a_run_of_any_length() {
    let key = prepare(5);
    let (valid, refused): (Vec<_>, Vec<_>) =
        every_case(5).into_iter().partition(|case| case.expected.is_ok());
    for len in 0..=2 * BATCH + 1 {
        // The pattern shifts with the length, so each kind of record comes to stand at each place.
        let case = |index: usize| {
            [&valid, &refused].map(|cases| &cases[index * 19 % cases.len()])[(index + len) % 2]
        };
        let was_checked_alone = |index: usize| (index + len).is_multiple_of(7);
        let records = (0..len).map(|index| match case(index) {
            _ if was_checked_alone(index) => Ok((index, SignatureCheck::Passed)),
            Case { message, signature, .. } => {
                Ok((index, key.with_tables().start_check(&[message], signature)?))
            }
        });
        let expected =
            |index| if was_checked_alone(index) { Ok(index) } else { case(index).expected.map(|()| index) };
        assert!(key.with_tables().finish_checks(records).eq((0..len).map(expected)), "{len}");
    }
}

#[test]
fn too_few_slots_are_refused_with_the_size_that_would_do() {
    let mut slots = vec![Slot::default(); Slot::<Tiny>::needed(4)];
    let needed = size_of_val(&slots[..]);
    assert_eq!(Prepared::new(Tiny::generator(), &mut slots[1..]).unwrap_err().workspace_needed, Some(needed));
}

#[test]
fn slots_are_trusted_only_under_the_key_that_filled_them() {
    let Prepared { key, slots, .. } = prepare(5);
    assert_eq!(Prepared::hazmat_trust_slots(key, &slots).unwrap().key(), &key);
    assert_eq!(Prepared::hazmat_trust_slots(-key, &slots).unwrap_err().reason, Reason::NotPrepared);
}

#[test]
fn debug_shows_the_key_and_no_slots() {
    let key = prepare(5);
    let expected = format!("Prepared {{ key: {:?}, windows: Windows {{ bits: 4, count: 2 }}, .. }}", key.key);
    assert_eq!(format!("{key:?}"), expected);
}

#[test]
fn tables_never_answer_for_another_key() {
    let prepared = prepare(5);
    for (k, key) in Tiny::points().iter().enumerate().skip(1) {
        let verifier = prepared.or_plain(key);
        assert_eq!(verifier.key(), key);
        assert_eq!(core::ptr::addr_eq(verifier, &prepared), k == 5);
    }
}
