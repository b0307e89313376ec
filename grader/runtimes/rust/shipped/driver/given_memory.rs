//! The given nodes lie in one block, in the order of their rows, and that memory is never used
//! again. So an address tells a given node from a new one, even if the solution frees nodes as it
//! goes. Keeping a reference to each instead would break `Rc::get_mut` and `Rc::try_unwrap`.

use std::alloc::{handle_alloc_error, GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The greatest of any type that a field can have.
const ALIGNMENT: usize = 16;

static START: AtomicUsize = AtomicUsize::new(0);
static BLOCK_SIZE: AtomicUsize = AtomicUsize::new(0);
static SLOT_SIZE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// The row whose node the next allocation is for.
    static NEXT_ROW: Cell<Option<usize>> = const { Cell::new(None) };
}

pub(crate) fn reserve(rows: usize, node_size: usize) {
    // An Rc adds two counts and a RefCell one, each part with its own padding.
    let slot_size = (node_size + 3 * ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    let layout = Layout::from_size_align((rows * slot_size).max(1), ALIGNMENT).expect("a size that fits in memory");
    // SAFETY: the size is not zero.
    let start = unsafe { System.alloc(layout) };
    if start.is_null() {
        handle_alloc_error(layout);
    }
    START.store(start as usize, Relaxed);
    SLOT_SIZE.store(slot_size, Relaxed);
    BLOCK_SIZE.store(rows * slot_size, Relaxed);
}

/// Call it at most once for a row. `allocate` must do so exactly once. The optimiser takes an allocation
/// to have no other effects, so it must not see the three steps together.
#[inline(never)]
pub(crate) fn in_slot_of(row: usize, allocate: &mut dyn FnMut()) {
    NEXT_ROW.with(|next| next.set(Some(row)));
    allocate();
}

pub(crate) fn row_at(address: usize) -> Option<usize> {
    let offset = address.wrapping_sub(START.load(Relaxed));
    (offset < BLOCK_SIZE.load(Relaxed)).then(|| offset / SLOT_SIZE.load(Relaxed))
}

/// A solution's global allocator, in a suite that has nodes.
pub struct Allocator;

// SAFETY: a slot is large enough for any node and is given out once. All else is the system's.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match NEXT_ROW.with(Cell::take) {
            Some(row) if layout.align() <= ALIGNMENT => {
                (START.load(Relaxed) + row * SLOT_SIZE.load(Relaxed)) as *mut u8
            }
            _ => System.alloc(layout),
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        System.alloc_zeroed(layout)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        if row_at(memory as usize).is_none() {
            System.dealloc(memory, layout);
        }
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if row_at(memory as usize).is_none() {
            return System.realloc(memory, layout, size);
        }
        let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(memory, size.min(layout.size()));
        }
        moved
    }
}
