//! One decision by one actor, packed into an integer.

use motley_board::Bits;
use std::fmt;

use motley_board::{PieceType, Square};

/// What sort of action it is. Those from [`Form::Strike`] on take a victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Declining a step, a forced pass, or another choice that moves nothing.
    Pass,
    /// A chance outcome.
    Roll,
    /// A move that captures nothing.
    Step,
    /// Castling. The target is the rook's square.
    Castle,
    /// Placing a piece on the target.
    Drop,
    /// Placing a marker on the target.
    Mark,
    /// Exchanging two pieces.
    Swap,
    /// Changing the piece on the target where it stands.
    Change,
    /// A move into a place that a mechanic keeps, such as another piece's square.
    Enter,
    /// A move of something that a mechanic keeps, such as a guest or a pile of discs.
    Shift,
    /// A capture by or of something that a mechanic keeps.
    Strike,
    /// A capture by displacement.
    Capture,
    /// A capture of a piece that has just passed the target.
    EnPassant,
    /// A capture at a distance.
    Shot,
    /// A step that captures the pieces around its target. The victim is one of them.
    Butt,
    /// A step that removes the mover together with the pieces around its target. The victim is one of them.
    Blast,
}

const FORMS: [Form; 16] = {
    use Form::*;
    [
        Pass, Roll, Step, Castle, Drop, Mark, Swap, Change, Enter, Shift, Strike, Capture, EnPassant, Shot,
        Butt, Blast,
    ]
};

/// One decision by one actor. It means something only in a state for which it was generated.
///
/// From the low bits up: origin (8), target (8), rider (7), mover (5), the piece type it becomes (5), victim (5) and
/// form (4).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Action(u64);

/// Where each field starts.
const TARGET: u32 = 8;
const RIDER: u32 = 16;
const MOVER: u32 = 23;
const BECOMES: u32 = 28;
const VICTIM: u32 = 33;
const FORM: u32 = 38;
const TYPE_BITS: u64 = PieceType::LIMIT as u64 - 1;

impl Action {
    /// The action spelled `0000`.
    pub const PASS: Action = Action(0);
    /// How many of the low bits of [`Action::to_bits`] are used.
    pub const BITS: u32 = FORM + 4;

    /// An action that has no victim.
    #[inline(always)]
    pub const fn new(form: Form, origin: Square, target: Square, mover: PieceType) -> Action {
        let (squares, mover) = ((origin.index() | target.index() << TARGET) as u64, mover.index() as u64);
        Action(squares | mover << MOVER | mover << BECOMES | (form as u64) << FORM)
    }

    /// An action that has one.
    #[inline(always)]
    pub const fn capture(
        form: Form,
        origin: Square,
        target: Square,
        mover: PieceType,
        victim: PieceType,
    ) -> Action {
        Action(Action::new(form, origin, target, mover).0 | (victim.index() as u64) << VICTIM)
    }

    /// An action that has no origin, and does not have its target yet.
    #[inline(always)]
    pub const fn of(form: Form, mover: PieceType) -> Action {
        Action::new(form, Square::new(0), Square::new(0), mover)
    }

    /// The placing of a marker, without its target.
    pub const MARK: Action = Action::of(Form::Mark, PieceType::new(0));

    /// The chance outcome spelled `roll:NUMBER`.
    pub const fn roll(number: u16) -> Action {
        Action(number as u64 | (Form::Roll as u64) << FORM)
    }

    /// A player's choice that moves nothing, and that its mechanic spells. The numbers start at 1.
    pub const fn option(number: u16) -> Action {
        Action(number as u64)
    }

    /// The same move, with the mover becoming `piece_type`.
    #[inline(always)]
    pub const fn becoming(self, piece_type: PieceType) -> Action {
        Action(self.0 & !(TYPE_BITS << BECOMES) | (piece_type.index() as u64) << BECOMES)
    }

    /// The same action with another target.
    #[inline(always)]
    pub const fn to(self, target: Square) -> Action {
        Action(self.0 & !0xff00 | (target.index() as u64) << TARGET)
    }

    /// The same action in another form.
    #[inline(always)]
    pub const fn in_form(self, form: Form) -> Action {
        Action(self.0 & ((1 << FORM) - 1) | (form as u64) << FORM)
    }

    /// The same move, from one board to another.
    #[inline(always)]
    pub fn across<B: Bits>(self, from: usize, to: usize) -> Action {
        let squares =
            B::on_board(self.origin(), from).index() | B::on_board(self.target(), to).index() << TARGET;
        Action(self.0 & !0xffff | squares as u64)
    }

    /// The same move with a rider: a number from 1 to 127, by which a mechanic says what else the turn does.
    #[inline(always)]
    pub const fn with_rider(self, rider: usize) -> Action {
        Action(self.0 & !(0x7f << RIDER) | (rider as u64) << RIDER)
    }

    /// That number, or zero.
    #[inline(always)]
    pub const fn rider(self) -> usize {
        (self.0 >> RIDER) as usize & 0x7f
    }

    /// The 32 bits that tell it from the other legal actions of its state. The state gives the mover and the victim.
    #[inline(always)]
    pub const fn packed(self) -> u32 {
        (self.0 & ((1 << MOVER) - 1) | (self.0 >> BECOMES & TYPE_BITS) << MOVER | self.0 >> FORM << BECOMES)
            as u32
    }

    /// An action that [`Action::is_like`] the one that was packed. Find the legal one with [`crate::Stage::Like`].
    #[inline(always)]
    pub const fn unpacked(packed: u32) -> Action {
        let packed = packed as u64;
        Action(
            packed & ((1 << BECOMES) - 1)
                | (packed >> MOVER & TYPE_BITS) << BECOMES
                | packed >> BECOMES << FORM,
        )
    }

    /// Whether both pack to the same bits.
    #[inline(always)]
    pub const fn is_like(self, other: Action) -> bool {
        (self.0 ^ other.0) & !(TYPE_BITS << MOVER | TYPE_BITS << VICTIM) == 0
    }

    /// What sort of action it is.
    #[inline(always)]
    pub const fn form(self) -> Form {
        FORMS[(self.0 >> FORM) as usize % FORMS.len()]
    }

    /// Whether it has this form. This is quicker than comparing [`Action::form`].
    #[inline(always)]
    pub const fn is(self, form: Form) -> bool {
        self.0 >> FORM == form as u64
    }

    /// Whether something on the board acts, so that the target and the piece types mean something.
    #[inline(always)]
    pub const fn is_move(self) -> bool {
        self.0 >> FORM >= Form::Step as u64
    }

    /// Whether it is a player's choice that moves nothing, other than [`Action::PASS`].
    #[inline(always)]
    pub const fn is_option(self) -> bool {
        self.is(Form::Pass) & (self.0 != Action::PASS.0)
    }

    /// Whether one piece goes from the origin to the target, and at most takes one other.
    #[inline(always)]
    pub const fn is_displacement(self) -> bool {
        self.is(Form::Step) | self.is(Form::Capture) | self.is(Form::EnPassant)
    }

    /// Whether it puts one piece on its target, from another square or from a hand.
    #[inline(always)]
    pub const fn lands(self) -> bool {
        self.is_displacement() || self.is(Form::Drop)
    }

    /// The square that such a piece leaves, if it leaves one.
    #[inline(always)]
    pub fn vacated<B: Bits>(self) -> B {
        B::of(self.origin()).when(self.is_displacement())
    }

    /// Where the mover stands.
    #[inline(always)]
    pub const fn origin(self) -> Square {
        Square::new(self.0 as usize & 0xff)
    }

    /// Where it goes.
    #[inline(always)]
    pub const fn target(self) -> Square {
        Square::new(self.0 as usize >> 8 & 0xff)
    }

    /// The type of the piece that acts.
    #[inline(always)]
    pub const fn mover(self) -> PieceType {
        PieceType::new((self.0 >> MOVER) as usize)
    }

    /// The mover's piece type after the action.
    #[inline(always)]
    pub const fn becomes(self) -> PieceType {
        PieceType::new((self.0 >> BECOMES) as usize)
    }

    /// The mover's new piece type, if it changes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceType> {
        if self.becomes().index() == self.mover().index() { None } else { Some(self.becomes()) }
    }

    /// The type of the piece that is captured, if one is.
    #[inline(always)]
    pub const fn victim(self) -> Option<PieceType> {
        if self.takes() { Some(PieceType::new((self.0 >> VICTIM) as usize)) } else { None }
    }

    /// Whether it captures. This is known even of an [unpacked](Action::unpacked) action.
    #[inline(always)]
    pub const fn takes(self) -> bool {
        self.0 >> FORM >= Form::Strike as u64
    }

    /// Whether it captures, or promotes by a move.
    #[inline(always)]
    pub const fn is_noisy(self) -> bool {
        self.takes() | (self.promotion().is_some() & !self.is(Form::Change))
    }

    /// The same action without its victim's piece type, which may be a secret. It is played alike.
    pub const fn veiled(self) -> Action {
        Action(self.0 & !(TYPE_BITS << VICTIM))
    }

    /// The number that a roll shows.
    pub const fn number(self) -> u16 {
        self.0 as u16
    }

    /// The action as an integer, for tables.
    #[inline(always)]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Action::to_bits`]. Check that the result is legal before playing it.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Action {
        Action(bits)
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}({:010x})", self.form(), self.0 & ((1 << FORM) - 1))
    }
}
