//! Sorting without recursion. `core`'s sort recurses, and takes kilobytes of stack and of flash for each type.

/// Sorts in place, in O(n log n) whatever the input. Equal items may change places.
#[inline]
pub(crate) fn sort_by<T: Copy>(items: &mut [T], is_less: impl Fn(&T, &T) -> bool) {
    if crate::FAVOURS_SPEED { sort_often_by(items, is_less) } else { heapsort(items, &is_less) }
}

/// The same, with shortcuts for short and for sorted input. Firmware spends flash on those only where it sorts often.
#[inline]
pub(crate) fn sort_often_by<T: Copy>(items: &mut [T], is_less: impl Fn(&T, &T) -> bool) {
    const SHORT: usize = 24;
    if items.len() <= SHORT {
        insertion_sort(items, &is_less);
    } else if !items.is_sorted_by(|earlier, later| !is_less(later, earlier)) {
        heapsort(items, &is_less);
    }
}

/// Moves the wanted items to the front, in their order, and returns how many there are. The others lose their order.
#[inline]
pub(crate) fn move_to_front<T>(items: &mut [T], is_wanted: impl Fn(&T) -> bool) -> usize {
    let mut wanted = 0;
    for at in 0..items.len() {
        if items.get(at).is_some_and(&is_wanted) {
            items.swap(wanted, at);
            wanted += 1;
        }
    }
    wanted
}

#[inline]
fn insertion_sort<T: Copy>(items: &mut [T], is_less: &impl Fn(&T, &T) -> bool) {
    for next in 1..items.len() {
        let Some([earlier @ .., last]) = items.get_mut(..=next) else { return };
        let (item, mut earlier, mut hole) = (*last, earlier, last);
        while let [rest @ .., larger] = earlier
            && is_less(&item, larger)
        {
            *hole = *larger;
            (earlier, hole) = (rest, larger);
        }
        *hole = item;
    }
}

fn heapsort<T>(items: &mut [T], is_less: &impl Fn(&T, &T) -> bool) {
    let len = items.len();
    let mut items = (items, is_less);
    if crate::FAVOURS_SPEED {
        sort_by_index(&mut items, len)
    } else {
        sort_by_index::<dyn Items>(&mut items, len)
    }
}

/// Items that are known only by their indices, so that firmware holds one heapsort for all types.
trait Items {
    fn is_less(&self, left: usize, right: usize) -> bool;
    fn swap(&mut self, left: usize, right: usize);
}

impl<T, F: Fn(&T, &T) -> bool> Items for (&mut [T], &F) {
    #[inline]
    fn is_less(&self, left: usize, right: usize) -> bool {
        let (items, is_less) = self;
        items.get(left).zip(items.get(right)).is_some_and(|(left, right)| is_less(left, right))
    }

    #[inline]
    fn swap(&mut self, left: usize, right: usize) {
        self.0.swap(left, right);
    }
}

fn sort_by_index<I: Items + ?Sized>(items: &mut I, len: usize) {
    for node in (0..len / 2).rev() {
        sift_down(items, node, len);
    }
    for heap_len in (1..len).rev() {
        items.swap(0, heap_len);
        sift_down(items, 0, heap_len);
    }
}

fn sift_down<I: Items + ?Sized>(heap: &mut I, mut node: usize, len: usize) {
    loop {
        let first_child = 2 * node + 1;
        let child =
            first_child + usize::from(first_child + 1 < len && heap.is_less(first_child, first_child + 1));
        if child >= len || !heap.is_less(node, child) {
            return;
        }
        heap.swap(node, child);
        node = child;
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    #[test]
    fn agrees_with_the_standard_sort_at_every_short_length() {
        for len in 0..200_u32 {
            for modulus in [3, 1009] {
                let mut ours: Vec<u32> =
                    (0..len).map(|at| (at + len).wrapping_mul(2_654_435_761) % modulus).collect();
                let mut expected = ours.clone();
                expected.sort_unstable();
                super::sort_by(&mut ours, |left, right| left < right);
                assert_eq!(ours, expected);
            }
        }
    }
}
