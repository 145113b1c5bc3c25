//! Ranks, files and diagonals: how far a slider gets, and what lies between two squares.

use std::sync::LazyLock;

use crate::{Bits, Grid, Huge, Narrow, Square, SquareMap, Wide, magics};

/// The two lines of a rook and of a bishop, each by its direction toward higher square numbers.
const ORTHOGONAL: [(i32, i32); 2] = [(0, 1), (1, 0)];
const DIAGONAL: [(i32, i32); 2] = [(1, 1), (-1, 1)];

/// Which of the straight lines a piece slides along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rays {
    /// It only leaps.
    None,
    /// Ranks and files.
    Orthogonal,
    /// Diagonals.
    Diagonal,
    /// Both.
    All,
}

impl Rays {
    /// The lines of both.
    pub fn and(self, other: Rays) -> Rays {
        [Rays::None, Rays::Orthogonal, Rays::Diagonal, Rays::All][self as usize | other as usize]
    }
}

/// Tables of the eight straight lines from each square.
pub trait Lines<B: Bits>: Send + Sync + 'static {
    /// The tables, which are built on first use.
    fn shared() -> &'static Self;
    /// The squares that a rook on `from` sees: each line up to and including its first occupied square.
    fn orthogonal(&self, from: Square, occupied: B) -> B;
    /// The same for a bishop.
    fn diagonal(&self, from: Square, occupied: B) -> B;
    /// The same along any rays. Where they are known at compile time, the lookups not needed cost nothing.
    #[inline(always)]
    fn slides(&self, rays: Rays, from: Square, occupied: B) -> B {
        let mut slides = B::EMPTY;
        if matches!(rays, Rays::Orthogonal | Rays::All) {
            slides |= self.orthogonal(from, occupied);
        }
        if matches!(rays, Rays::Diagonal | Rays::All) {
            slides |= self.diagonal(from, occupied);
        }
        slides
    }

    /// The squares strictly between two on one line, or none if they share no line.
    fn between(&self, one: Square, other: Square) -> B;
}

/// The squares from `from` to the edge in one direction.
fn ray<B: Bits>(from: Square, (files, ranks): (i32, i32)) -> impl Iterator<Item = Square> {
    (1..).map_while(move |distance| Grid::full::<B>().offset(from, files * distance, ranks * distance))
}

/// The eight directions.
fn directions() -> impl Iterator<Item = (i32, i32)> {
    ORTHOGONAL.into_iter().chain(DIAGONAL).flat_map(|(files, ranks)| [(files, ranks), (-files, -ranks)])
}

/// The squares on which a slider or a rider lands along one line through its own square.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line<B> {
    /// Those with lower numbers than its own, and those with higher ones.
    pub(crate) lower: B,
    pub(crate) upper: B,
}

impl<B: Bits> Line<B> {
    fn through(from: Square, (files, ranks): (i32, i32)) -> Self {
        Line {
            lower: ray::<B>(from, (-files, -ranks)).collect(),
            upper: ray::<B>(from, (files, ranks)).collect(),
        }
    }

    /// Both ways up to and including the first occupied square.
    #[inline(always)]
    pub(crate) fn reached(&self, occupied: B) -> B {
        (self.lower | self.upper) & B::stretch(self.lower & occupied, self.upper & occupied)
    }

    /// The squares that come before one of its own.
    #[inline(always)]
    pub(crate) fn before(&self, target: Square) -> B {
        if self.upper.contains(target) {
            self.upper & B::below(target)
        } else {
            self.lower & !B::below(target) & !B::of(target)
        }
    }
}

/// The two lines of a rook or a bishop on one square.
#[derive(Clone, Copy, Default)]
struct Star<B>([Line<B>; 2]);

impl<B: Bits> Star<B> {
    fn new(from: Square, directions: [(i32, i32); 2]) -> Self {
        Star(directions.map(|direction| Line::through(from, direction)))
    }

    #[inline(always)]
    fn slides(&self, occupied: B) -> B {
        self.0[0].reached(occupied) | self.0[1].reached(occupied)
    }
}

/// Calls `found` with every two squares that share a line, and the squares between them.
fn each_line<B: Bits>(mut found: impl FnMut(Square, Square, B)) {
    for from in Grid::full::<B>().squares() {
        for direction in directions() {
            let mut passed = B::EMPTY;
            for to in ray::<B>(from, direction) {
                found(from, to, passed);
                passed |= B::of(to);
            }
        }
    }
}

/// Where the slides of a rook or a bishop on one square are stored.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot {
    /// The squares whose occupants matter.
    blockers: u64,
    /// All that it sees on an empty board.
    range: u64,
    magic: u64,
    shift: u32,
    offset: u32,
}

/// Room for all 107,648 cases, rounded up so that an index can be masked instead of checked.
const CASES: usize = 1 << 17;

/// Lines on a board of 64 squares, looked up by PEXT where that is fast and by magic multiplication elsewhere.
pub struct NarrowLines {
    use_pext: bool,
    slots: SquareMap<[Slot; 2], 64>,
    /// With PEXT, each case has only the bits of its slot's range. A quarter of the size stays in the cache far better.
    packed: Box<[u16; CASES]>,
    /// Without it, whole sets. The table that is not used is never touched, and so takes no memory.
    slides: Box<[u64; CASES]>,
    between: Box<SquareMap<SquareMap<Narrow, 64>, 64>>,
}

impl NarrowLines {
    fn new(use_pext: bool) -> Self {
        let mut lines = NarrowLines {
            use_pext,
            slots: Narrow::map([Slot::default(); 2]),
            packed: bytemuck::zeroed_box(),
            slides: bytemuck::zeroed_box(),
            between: Box::new(Narrow::map(Narrow::map(Narrow::EMPTY))),
        };
        let mut offset = 0;
        for from in Grid::full::<Narrow>().squares() {
            for (part, (directions, magics)) in
                [(ORTHOGONAL, &magics::ORTHOGONAL), (DIAGONAL, &magics::DIAGONAL)].into_iter().enumerate()
            {
                let slot = lines.fill(Star::new(from, directions), magics[from.index()], offset);
                lines.slots[from][part] = slot;
                offset += 1 << slot.blockers.count_ones();
            }
        }
        each_line(|from, to, passed| lines.between[from][to] = passed);
        lines
    }

    /// Stores the slides along `star` for every arrangement of blockers.
    fn fill(&mut self, star: Star<Narrow>, magic: u64, offset: u32) -> Slot {
        // The last square of a ray hides nothing, so its occupant does not matter.
        let inner = |&Line { lower, upper }: &Line<Narrow>| {
            (lower.without_first() | upper & !Narrow::of(upper.last())).0
        };
        let blockers = star.0.iter().map(inner).fold(0, |all, ray| all | ray);
        let slot = Slot {
            blockers,
            range: star.slides(Narrow::EMPTY).0,
            magic,
            shift: 64 - blockers.count_ones(),
            offset,
        };
        let mut subset: u64 = 0;
        for case in 0..1 << blockers.count_ones() {
            // The subsets come in the order of their PEXT.
            let slides = star.slides(Narrow(subset)).0;
            match pext::extract(self.use_pext, slides, slot.range) {
                Some(packed) => self.packed[offset as usize + case] = packed as u16,
                None => self.slides[slot.magic_index(subset)] = slides,
            }
            subset = subset.wrapping_sub(blockers) & blockers;
        }
        slot
    }

    #[inline(always)]
    fn look_up(&self, slot: &Slot, occupied: Narrow) -> Narrow {
        let packed = pext::extract(self.use_pext, occupied.0, slot.blockers)
            .map(|case| self.packed[(slot.offset as usize + case as usize) % CASES]);
        let slides = packed.and_then(|packed| pext::deposit(self.use_pext, packed.into(), slot.range));
        Narrow(slides.unwrap_or_else(|| self.slides[slot.magic_index(occupied.0)]))
    }
}

impl Slot {
    #[inline(always)]
    fn magic_index(&self, occupied: u64) -> usize {
        (self.offset as usize + ((occupied & self.blockers).wrapping_mul(self.magic) >> self.shift) as usize)
            % CASES
    }
}

impl Lines<Narrow> for NarrowLines {
    fn shared() -> &'static Self {
        static LINES: LazyLock<NarrowLines> = LazyLock::new(|| NarrowLines::new(pext::is_fast()));
        &LINES
    }

    #[inline(always)]
    fn orthogonal(&self, from: Square, occupied: Narrow) -> Narrow {
        self.look_up(&self.slots[from][0], occupied)
    }

    #[inline(always)]
    fn diagonal(&self, from: Square, occupied: Narrow) -> Narrow {
        self.look_up(&self.slots[from][1], occupied)
    }

    #[inline(always)]
    fn between(&self, one: Square, other: Square) -> Narrow {
        self.between[one][other]
    }
}

#[cfg(target_arch = "x86_64")]
mod pext {
    use std::arch::x86_64::__cpuid;

    /// Whether this CPU has PEXT in hardware. AMD and Hygon CPUs before Zen 3 run it as slow microcode.
    pub(super) fn is_fast() -> bool {
        const AUTHENTIC_AMD: u32 = u32::from_le_bytes(*b"Auth");
        const HYGON_GENUINE: u32 = u32::from_le_bytes(*b"Hygo");
        const ZEN_3: u32 = 0x19;
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        let microcoded = matches!(__cpuid(0).ebx, AUTHENTIC_AMD | HYGON_GENUINE) && family < ZEN_3;
        is_x86_feature_detected!("bmi2") && !microcoded
    }

    /// The intrinsics cannot be inlined into code built for every x86-64, which is why these are assembly.
    macro_rules! instruction {
        ($(#[$doc:meta])* $name:ident, $code:literal) => {
            $(#[$doc])*
            #[inline(always)]
            #[expect(unsafe_code, reason = "it is faster than magics; see docs/performance.md")]
            pub(super) fn $name(enabled: bool, value: u64, mask: u64) -> Option<u64> {
                enabled.then(|| {
                    let result: u64;
                    // SAFETY: only `is_fast` may enable it, and so the CPU has BMI2. The instruction touches only these
                    // registers. It is not marked `pure`, so the compiler cannot move it out of this branch.
                    unsafe {
                        std::arch::asm!(
                            $code,
                            lateout(reg) result,
                            in(reg) value,
                            in(reg) mask,
                            options(nomem, nostack, preserves_flags),
                        );
                    }
                    result
                })
            }
        };
    }

    instruction!(
        /// The bits of `value` under `mask`, packed together, if `enabled`.
        extract, "pext {}, {}, {}"
    );
    instruction!(
        /// The inverse.
        deposit, "pdep {}, {}, {}"
    );
}

#[cfg(not(target_arch = "x86_64"))]
mod pext {
    pub(super) fn is_fast() -> bool {
        false
    }

    #[inline(always)]
    pub(super) fn extract(_enabled: bool, _value: u64, _mask: u64) -> Option<u64> {
        None
    }

    pub(super) use extract as deposit;
}

/// Lines on a larger board, found by one subtraction for each (obstruction difference).
pub struct ComputedLines<B: Bits> {
    stars: Box<B::Map<[Star<B>; 2]>>,
    between: Vec<B::Map<B>>,
}

impl<B: Bits> ComputedLines<B> {
    fn new() -> Self {
        let mut stars = Box::new(B::map([Star::default(); 2]));
        for from in Grid::full::<B>().squares() {
            stars[from] = [ORTHOGONAL, DIAGONAL].map(|directions| Star::new(from, directions));
        }
        let mut between = vec![B::map(B::EMPTY); B::SPAN];
        each_line(|from, to, passed| between[from.index()][to] = passed);
        ComputedLines { stars, between }
    }
}

/// A static cannot be generic, so each size of board has its own.
macro_rules! computed_lines {
    ($($set:ty),*) => {$(
        impl Lines<$set> for ComputedLines<$set> {
            fn shared() -> &'static Self {
                static LINES: LazyLock<ComputedLines<$set>> = LazyLock::new(ComputedLines::new);
                &LINES
            }

            #[inline(always)]
            fn orthogonal(&self, from: Square, occupied: $set) -> $set {
                self.stars[from][0].slides(occupied)
            }

            #[inline(always)]
            fn diagonal(&self, from: Square, occupied: $set) -> $set {
                self.stars[from][1].slides(occupied)
            }

            #[inline(always)]
            fn between(&self, one: Square, other: Square) -> $set {
                self.between[one.index() % <$set>::SPAN][other]
            }
        }
    )*};
}

computed_lines!(Wide, Huge);

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The slow twin of `slides`: walks square by square.
    fn walk<B: Bits>(from: Square, occupied: B) -> B {
        let mut seen = B::EMPTY;
        for direction in directions() {
            for square in ray::<B>(from, direction) {
                seen |= B::of(square);
                if occupied.contains(square) {
                    break;
                }
            }
        }
        seen
    }

    #[test]
    fn magics_and_pext_are_right_for_every_arrangement_of_blockers() {
        for lines in [NarrowLines::new(false), NarrowLines::new(pext::is_fast())] {
            for from in Grid::full::<Narrow>().squares() {
                for Slot { blockers, .. } in lines.slots[from] {
                    let mut subset = blockers;
                    for _ in 0..1 << blockers.count_ones() {
                        assert_eq!(lines.slides(Rays::All, from, Narrow(subset)), walk(from, Narrow(subset)));
                        subset = subset.wrapping_sub(1) & blockers;
                    }
                }
            }
        }
    }

    #[test]
    fn computed_slides_match_a_walk() {
        fn check<B: Bits>() {
            let (grid, mut rng) = (Grid::full::<B>(), Xoshiro256PlusPlus::seed_from_u64(1));
            for from in grid.squares().flat_map(|from| [from; 10]) {
                let occupied: B = grid.squares().filter(|_| rng.random_ratio(1, 4)).collect();
                assert_eq!(B::Lines::shared().slides(Rays::All, from, occupied), walk(from, occupied));
            }
        }
        check::<Wide>();
        check::<Huge>();
    }

    #[test]
    fn between_excludes_both_ends() {
        let square = |name| Grid::full::<Narrow>().read(name).unwrap().0;
        let between = |one, other| NarrowLines::shared().between(square(one), square(other));
        assert_eq!(between("a1", "d4"), ["b2", "c3"].map(square).into_iter().collect());
        assert_eq!(between("a1", "b3"), Narrow::EMPTY);
    }
}
