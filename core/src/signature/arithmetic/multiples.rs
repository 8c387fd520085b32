//! Filling a table. With windows of w bits, row i holds 1·P to 2^(w-1)·P, where P is the base times 2^(w·i).

use super::curve::{Curve, Slot};

/// By one of the library's additions for each point, on a curve whose tables keep the library's own points.
#[cfg(feature = "ed25519")]
pub fn by_additions<K: Curve>(base: K::TablePoint, window_bits: usize, table: &mut [Slot<K>])
where
    K::TablePoint: for<'a> core::ops::AddAssign<&'a K::TablePoint>,
{
    let mut row_base = base;
    for row in table.chunks_mut(1 << (window_bits - 1)) {
        let mut multiple = K::TablePoint::default();
        for slot in row {
            multiple += &row_base;
            *slot = Slot(multiple);
        }
        // Twice the last point of a row is the first of the next.
        row_base = multiple;
        row_base += &multiple;
    }
}

#[cfg(feature = "es256")]
pub use affine::by_shared_inversions;

#[cfg(feature = "es256")]
mod affine {
    use super::super::weierstrass::{Affine, invert_each};
    use super::super::{field::Field, jacobian::Jacobian, ladder::Point};
    use super::{Curve, Slot};
    use heapless::Vec;

    /// Points that share one inversion. They are on the stack meanwhile.
    const TOGETHER: usize = if crate::FAVOURS_SPEED { 128 } else { 16 };

    /// For a table of affine points. Doubling the base again and again gives each row's 1·P, 2·P, 4·P and so on. Every
    /// other point is one of those plus a smaller multiple, and all such sums for one power of two are independent.
    pub fn by_shared_inversions<K, F>(base: Affine<F>, window_bits: usize, table: &mut [Slot<K>])
    where
        K: Curve<TablePoint = Affine<F>>,
        F: Field,
    {
        let row_len = 1 << (window_bits - 1);
        let rows = (0..table.len()).step_by(row_len);
        let powers = || (0..window_bits).map(|bit| 1_usize << bit);

        let mut doubled = Jacobian::from(base);
        let mut places = rows.clone().flat_map(|row| powers().map(move |power| row + power - 1));
        while let together @ [_, ..] = &*Vec::<usize, TOGETHER>::from_iter(places.by_ref().take(TOGETHER)) {
            write_doublings(&mut doubled, together, table);
        }
        for power in powers().take(window_bits - 1) {
            let mut sums =
                rows.clone().flat_map(|row| (1..power).map(move |smaller| (row + power - 1, smaller)));
            while let together @ [_, ..] = &*Vec::<_, TOGETHER>::from_iter(sums.by_ref().take(TOGETHER)) {
                write_sums(power, together, table);
            }
        }
    }

    /// Writes `next`, twice that and so on at these places. On a curve of odd order no doubling gives infinity.
    fn write_doublings<K, F>(next: &mut Jacobian<F>, places: &[usize], table: &mut [Slot<K>])
    where
        K: Curve<TablePoint = Affine<F>>,
        F: Field,
    {
        let mut z_inverses = Vec::<F, TOGETHER>::new();
        for &place in places {
            let Some(slot) = table.get_mut(place) else { return };
            *slot = Slot(Affine { x: next.x, y: next.y });
            z_inverses.extend([next.z]);
            next.double_times(1);
        }
        invert_each(&mut z_inverses);
        for (&place, z_inverse) in places.iter().zip(&z_inverses) {
            let Some(Slot(point)) = table.get_mut(place) else { return };
            *point = point.scaled(z_inverse);
        }
    }

    /// Each of `sums` is the place of a row's `power·P`, and the smaller multiple of P to add to it.
    fn write_sums<K, F>(power: usize, sums: &[(usize, usize)], table: &mut [Slot<K>])
    where
        K: Curve<TablePoint = Affine<F>>,
        F: Field,
    {
        let terms = |table: &[Slot<K>], (place, smaller): (usize, usize)| {
            [place, place + smaller - power].map(|place| table.get(place).copied().unwrap_or_default().0)
        };
        // Two multiples have the same x only in a row that is longer than the order, at places that no digit reaches.
        let run =
            |[large, small]: [Affine<F>; 2]| if large.x == small.x { F::ONE } else { small.x - large.x };
        let mut run_inverses: Vec<F, TOGETHER> = sums.iter().map(|&sum| run(terms(table, sum))).collect();
        invert_each(&mut run_inverses);
        for (&(place, smaller), run_inverse) in sums.iter().zip(&run_inverses) {
            let [large, small] = terms(table, (place, smaller));
            let Some(slot) = table.get_mut(place + smaller) else { return };
            *slot = Slot(large.plus(&small, run_inverse));
        }
    }
}
