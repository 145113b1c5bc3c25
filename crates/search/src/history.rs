//! What one thread has learned about actions and evaluations, without knowing the game.

use motley_game::{Action, BySide, Form, Side, Square, Threats, Variant};

use crate::parameters;

/// No statistic grows beyond this.
const CEILING: i32 = 16_384;
/// The table of continuations has the square of the number of arrivals. Where there would be more than so many, some
/// squares share their statistics.
const MOST_ARRIVALS: usize = 2600;
const FEWEST_CELLS: usize = 64;
/// The entries of each table of corrections.
const CORRECTIONS: usize = 1 << 13;
/// Pawn structures share so many rows of statistics.
const STRUCTURES: usize = 128;
/// Corrections are kept in these fractions of a centipawn.
const CORRECTION_GRAIN: i32 = 256;

/// A mover and its target, as a number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival(u16);

impl Arrival {
    /// A hash of two arrivals in a row.
    #[inline]
    pub(crate) fn key([last, earlier]: [Option<Arrival>; 2]) -> u64 {
        let number = |arrival: Option<Arrival>| arrival.map_or(0, |arrival| u64::from(arrival.0) + 1);
        (number(last) << 16 | number(earlier)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// How many actions ago those were played that a continuation follows.
pub(crate) const CONTEXT: [usize; 3] = [1, 2, 4];

/// The circumstances by which a state's actions are judged.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) side: Side,
    /// The arrivals of the actions that [`CONTEXT`] names, where there were any.
    pub(crate) arrivals: [Option<Arrival>; CONTEXT.len()],
    pub(crate) pawn_key: u64,
    pub(crate) threats: Threats,
}

/// Hashes of what the static evaluation may misjudge: the pawns, each side's pieces, and the last two moves.
pub(crate) type CorrectionKeys = [u64; 4];

pub(crate) struct History {
    piece_types: usize,
    /// The cell of each square, and how many there are.
    cell_of: [u8; 256],
    cells: usize,
    arrivals: usize,
    /// By side, origin, target, and which of those two the opponent attacks. The origin of a drop is its piece type,
    /// counted after the cells.
    quiet: Vec<i16>,
    /// By an earlier arrival and this one. A last row of zeros stands for no earlier arrival.
    continuation: Vec<i16>,
    /// By pawn structure and arrival.
    pawn: Vec<i16>,
    /// By arrival, victim, and whether that is defended.
    capture: Vec<i16>,
    /// By side and rider.
    riders: BySide<[i16; 128]>,
    /// How far search has differed from static evaluation, by side and each of the keys.
    corrections: Vec<i16>,
}

/// Moves a statistic toward a ceiling: the nearer it is, the less it moves.
#[inline]
fn nudge(statistic: &mut i16, bonus: i32) {
    let old = i32::from(*statistic);
    *statistic = (old + bonus - old * bonus.abs() / CEILING) as i16;
}

impl History {
    pub(crate) fn new(variant: &Variant) -> History {
        let (piece_types, mut cell_of) = (variant.piece_types().len(), [0; 256]);
        let cells = variant.squares().count().min((MOST_ARRIVALS / (2 * piece_types)).max(FEWEST_CELLS));
        for (number, square) in variant.squares().enumerate() {
            // The shift keeps the same square of two boards apart.
            cell_of[square.index()] = ((number + number / cells * 27) % cells) as u8;
        }
        let arrivals = piece_types * 2 * cells;
        History {
            piece_types,
            cell_of,
            cells,
            arrivals,
            quiet: vec![0; 8 * (cells + piece_types) * cells],
            continuation: vec![0; (arrivals + 1) * arrivals],
            pawn: vec![0; STRUCTURES * arrivals],
            capture: vec![0; 2 * arrivals * piece_types],
            riders: BySide([[0; 128]; 2]),
            corrections: vec![0; 2 * CorrectionKeys::default().len() * CORRECTIONS],
        }
    }

    #[inline]
    fn cell(&self, square: Square) -> usize {
        self.cell_of[square.index()].into()
    }

    #[inline]
    pub(crate) fn arrival(&self, side: Side, action: Action) -> Arrival {
        Arrival(
            ((action.mover().index() * 2 + side as usize) * self.cells + self.cell(action.target())) as u16,
        )
    }

    #[inline(always)]
    fn quiet_index(&self, context: &Context, action: Action) -> usize {
        let (origin, flees) = if action.is(Form::Drop) {
            (self.cells + action.mover().index(), false)
        } else {
            (self.cell(action.origin()), context.threats.contains(action.origin()))
        };
        let route = (origin * 2 + context.side as usize) * self.cells + self.cell(action.target());
        4 * route + 2 * usize::from(flees) + usize::from(context.threats.contains(action.target()))
    }

    #[inline]
    fn capture_index(&self, context: &Context, action: Action) -> usize {
        let capture = usize::from(self.arrival(context.side, action).0) * self.piece_types
            + action.victim().unwrap_or(action.becomes()).index();
        2 * capture + usize::from(context.threats.contains(action.target()))
    }

    /// Where the row of the context's pawn structure starts.
    #[inline]
    fn structure_row(&self, context: &Context) -> usize {
        (context.pawn_key >> 32) as usize % STRUCTURES * self.arrivals
    }

    /// Tells how well a quiet action has done, in general and in a context like this.
    #[inline(always)]
    pub(crate) fn quiet(&self, context: Context) -> impl Fn(Action) -> i32 {
        let row = |start: usize| &self.continuation[start..start + self.arrivals];
        let [last, own, earlier] = context
            .arrivals
            .map(|earlier| row(earlier.map_or(self.arrivals, |earlier| earlier.0.into()) * self.arrivals));
        let structure = &self.pawn[self.structure_row(&context)..][..self.arrivals];
        #[inline(always)]
        move |action: Action| {
            let arrival = usize::from(self.arrival(context.side, action).0);
            i32::from(self.quiet[self.quiet_index(&context, action)])
                + i32::from(last[arrival])
                + i32::from(own[arrival])
                + (i32::from(earlier[arrival]) + i32::from(structure[arrival])) / 2
        }
    }

    /// How well a noisy action has done.
    #[inline]
    pub(crate) fn noisy(&self, context: &Context, action: Action) -> i32 {
        self.capture[self.capture_index(context, action)].into()
    }

    /// How well a rider has done, with any move.
    #[inline]
    pub(crate) fn rider(&self, side: Side, rider: usize) -> i32 {
        self.riders[side][rider % 128].into()
    }

    /// Credits an action with a cut-off, or with a negative bonus blames it for being tried before one.
    #[inline]
    pub(crate) fn reward(&mut self, context: &Context, action: Action, bonus: i32) {
        nudge(&mut self.riders[context.side][action.rider()], bonus);
        if action.is_noisy() {
            let index = self.capture_index(context, action);
            return nudge(&mut self.capture[index], bonus);
        }
        let (index, structure) = (self.quiet_index(context, action), self.structure_row(context));
        let arrival = usize::from(self.arrival(context.side, action).0);
        nudge(&mut self.quiet[index], bonus);
        nudge(&mut self.pawn[structure + arrival], bonus);
        for earlier in context.arrivals.into_iter().flatten() {
            nudge(&mut self.continuation[usize::from(earlier.0) * self.arrivals + arrival], bonus);
        }
    }

    #[inline]
    fn correction_indices(side: Side, keys: CorrectionKeys) -> [usize; 4] {
        std::array::from_fn(|part| {
            (part * CORRECTIONS + (keys[part] >> 48) as usize % CORRECTIONS) * 2 + side as usize
        })
    }

    /// The centipawns to add to the static evaluation of a state with these keys.
    #[inline]
    pub(crate) fn correction(&self, side: Side, keys: CorrectionKeys) -> i32 {
        let indices = History::correction_indices(side, keys);
        indices.iter().map(|&index| i32::from(self.corrections[index])).sum::<i32>() / CORRECTION_GRAIN
    }

    /// Learns that a search of this depth found a state better than its corrected evaluation by `error`.
    #[inline]
    pub(crate) fn correct(&mut self, side: Side, keys: CorrectionKeys, depth: i32, error: i32) {
        let bonus = (error * depth * parameters::correction_rate() / 100).clamp(-CEILING / 4, CEILING / 4);
        for index in History::correction_indices(side, keys) {
            nudge(&mut self.corrections[index], bonus);
        }
    }
}
