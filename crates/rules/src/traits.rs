//! What the rest of the engine must know about a mechanic.

use motley_game::{Assumptions, Checks};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// It brings things or steps of its own, such as stacks or rolled moves, of which other mechanics know nothing.
        const INSULAR = 1;
        /// It adds steps to a turn.
        const SHAPES_TURNS = 1 << 1;
        /// It adds steps before the game.
        const SETS_UP = 1 << 2;
        /// It offers actions instead of a move.
        const OFFERS = 1 << 3;
        /// It rules out some moves on account of others, and so has to see them all.
        const DICTATES = 1 << 4;
        /// It limits a move to some pieces.
        const PICKS_MOVERS = 1 << 5;
        /// It follows which pieces come and go, and knows only ordinary moves.
        const TRACKS_PIECES = 1 << 6;
        /// It moves, changes or removes pieces in other ways.
        const DISPLACES = 1 << 7;

        /// Some attacks that would be check in a game without it are none.
        const SOFTENS_CHECKS = 1 << 8;
        /// A piece can see more than its own moves say.
        const ADDS_CHECKS = 1 << 9;
        /// A player can be in check while the other is to move.
        const EXPOSES_KINGS = 1 << 10;
        /// A king can be off the board.
        const HIDES_KINGS = 1 << 11;
        /// A king may be able to step to where it castles.
        const RUNS_KINGS = 1 << 12;
        /// A pawn can get to ranks behind it.
        const FREES_PAWNS = 1 << 13;
        /// A pawn can even stand where it would promote.
        const STRANDS_PAWNS = 1 << 14;
        /// Captured pieces come back, so a position can repeat across captures.
        const RECYCLES = 1 << 15;
        /// It does not change which material can mate.
        const KEEPS_MATES = 1 << 16;
        /// Even a bare king can win.
        const ARMS_KINGS = 1 << 17;

        /// See [`Assumptions`] for these five.
        const ZUGZWANG = 1 << 18;
        const BREAKS_SEE = 1 << 19;
        const SHARP_QUIETS = 1 << 20;
        const COUNTS_CHECKS = 1 << 30;
        const COMPELS = 1 << 21;

        /// Any piece can get to squares of the other colour.
        const CHANGES_SHADES = 1 << 22;
        /// It keeps a count from turn to turn, which can end the game.
        const COUNTS = 1 << 26;
        /// A piece can become a king.
        const CROWNS = 1 << 27;
        /// A pawn that has just made a double step may be another piece, and be taken en passant all the same.
        const EVOLVES = 1 << 28;
        /// A turn can have many moves.
        const LONG_TURNS = 1 << 29;
        /// It offers drops.
        const DROPS = 1 << 25;
        /// It adds riders to moves.
        const RIDES = 1 << 23;
        /// It looks at nothing but the board of the move, and keeps nothing about squares, so several boards can share
        /// it.
        const PER_BOARD = 1 << 24;
    }
}

/// Traits that two mechanics of one game cannot have between them, and why.
const CLASHES: [(Traits, Traits, &str); 10] = [
    (Traits::SHAPES_TURNS, Traits::SHAPES_TURNS, "both add steps to a turn"),
    (Traits::SETS_UP, Traits::SETS_UP, "both set up the board"),
    (
        Traits::RIDES,
        Traits::RIDES.union(Traits::SHAPES_TURNS).union(Traits::DROPS),
        "one has its own use for each move, and the other changes what a turn is",
    ),
    (
        Traits::INSULAR,
        Traits::INTERFERING,
        "one brings things or steps of its own, on which the other's actions, limits or checks have no defined effect",
    ),
    (Traits::DICTATES, Traits::DICTATES, "both would have the last word on what is legal"),
    (
        Traits::DICTATES,
        Traits::OFFERS,
        "one rules out moves on account of others, and the other adds actions",
    ),
    (Traits::PICKS_MOVERS, Traits::OFFERS, "one says which pieces move, and the other adds actions"),
    (
        Traits::PICKS_MOVERS,
        Traits::DICTATES,
        "one says which pieces move, and the other which moves are made",
    ),
    (
        Traits::TRACKS_PIECES,
        Traits::DISPLACES,
        "one keeps track of pieces, and the other changes them in its own way",
    ),
    (
        Traits::EXPOSES_KINGS,
        Traits::ADDS_CHECKS.union(Traits::SOFTENS_CHECKS),
        "one lets a king be taken, and the other changes check",
    ),
];

impl Traits {
    /// Those of a game that hold only if each of its mechanics has them.
    pub const UNANIMOUS: Traits = Traits::KEEPS_MATES.union(Traits::PER_BOARD);
    /// A mechanic with none of these only adds steps to pieces, sets up the board, or watches.
    const INTERFERING: Traits = Traits::INSULAR
        .union(Traits::SHAPES_TURNS)
        .union(Traits::OFFERS)
        .union(Traits::DICTATES)
        .union(Traits::PICKS_MOVERS)
        .union(Traits::TRACKS_PIECES)
        .union(Traits::DISPLACES)
        .union(Traits::SOFTENS_CHECKS)
        .union(Traits::ADDS_CHECKS)
        .union(Traits::RIDES);

    /// The same traits if `condition` holds, and otherwise none.
    pub fn when(self, condition: bool) -> Traits {
        if condition { self } else { Traits::empty() }
    }

    /// Why mechanics with these traits cannot work together, if they cannot.
    pub fn clash(self, other: Traits) -> Option<&'static str> {
        let splits = |one: Traits, two: Traits| self.intersects(one) && other.intersects(two);
        CLASHES
            .iter()
            .find(|&&(one, two, _)| splits(one, two) || splits(two, one))
            .map(|&(.., reason)| reason)
    }

    /// What is left of a game's assumptions.
    pub fn weaken(self, assumptions: Assumptions) -> Assumptions {
        Assumptions {
            null_move_is_sound: assumptions.null_move_is_sound
                && !self.intersects(Traits::ZUGZWANG | Traits::COMPELS),
            see_is_sound: assumptions.see_is_sound && !self.contains(Traits::BREAKS_SEE),
            quiet_gains_little: assumptions.quiet_gains_little
                && !self.intersects(Traits::SHARP_QUIETS | Traits::COMPELS),
            checks: match self {
                _ if self.contains(Traits::COUNTS_CHECKS) => Checks::Counted,
                _ if self.contains(Traits::DROPS | Traits::RECYCLES) => Checks::Sharp,
                _ => assumptions.checks,
            },
            captures_are_final: !self.contains(Traits::RECYCLES),
            may_stand_pat: assumptions.may_stand_pat && !self.contains(Traits::COMPELS),
            turns_are_short: !self.contains(Traits::LONG_TURNS),
            ..assumptions
        }
    }
}
