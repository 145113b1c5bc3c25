//! One decision by one actor, packed into an integer.

use std::fmt;

use motley_board::{Kind, Square};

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
    /// Placing a unit on the target.
    Drop,
    /// Placing a marker on the target.
    Mark,
    /// Exchanging two units.
    Swap,
    /// Changing the unit on the target where it stands.
    Change,
    /// A move into a place that a mechanic keeps, such as another unit's square.
    Enter,
    /// A move of something that a mechanic keeps, such as a guest or a pile of discs.
    Shift,
    /// A capture by or of something that a mechanic keeps.
    Strike,
    /// A capture by displacement.
    Capture,
    /// A capture of a unit that has just passed the target.
    EnPassant,
    /// A capture at a distance.
    Shot,
    /// A step that captures the units around its target. The victim is one of them.
    Butt,
}

const FORMS: [Form; 16] = {
    use Form::*;
    [
        Pass, Roll, Step, Castle, Drop, Mark, Swap, Change, Enter, Shift, Strike, Capture, EnPassant, Shot,
        Butt, Pass,
    ]
};

/// One decision by one actor. It means something only in a state for which it was generated.
///
/// From the low bits up: origin (8), target (8), mover (4), the kind it becomes (4), victim (4) and form (4).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Action(u32);

impl Action {
    /// The action spelled `0000`.
    pub const PASS: Action = Action(0);

    #[inline(always)]
    pub(crate) const fn new(form: Form, origin: Square, target: Square, mover: Kind) -> Action {
        let squares = origin.index() | target.index() << 8;
        Action((squares | mover.index() << 16 | mover.index() << 20 | (form as usize) << 28) as u32)
    }

    #[inline(always)]
    pub(crate) const fn capture(
        form: Form,
        origin: Square,
        target: Square,
        mover: Kind,
        victim: Kind,
    ) -> Action {
        Action(Action::new(form, origin, target, mover).0 | (victim.index() as u32) << 24)
    }

    /// An action that has no origin, and does not have its target yet.
    #[inline(always)]
    pub(crate) const fn of(form: Form, mover: Kind) -> Action {
        Action::new(form, Square::new(0), Square::new(0), mover)
    }

    /// The placing of a marker, without its target.
    pub(crate) const MARK: Action = Action::of(Form::Mark, Kind::new(0));

    /// The chance outcome spelled `roll:NUMBER`.
    pub(crate) const fn roll(number: u16) -> Action {
        Action(number as u32 | (Form::Roll as u32) << 28)
    }

    /// A player's choice that moves nothing, and that its mechanic spells. The numbers start at 1.
    pub(crate) const fn option(number: u16) -> Action {
        Action(number as u32)
    }

    /// The same move, with the mover becoming `kind`.
    #[inline(always)]
    pub(crate) const fn becoming(self, kind: Kind) -> Action {
        Action(self.0 & !(0xf << 20) | (kind.index() as u32) << 20)
    }

    /// The same action with another target.
    #[inline(always)]
    pub(crate) const fn to(self, target: Square) -> Action {
        Action(self.0 & !0xff00 | (target.index() as u32) << 8)
    }

    /// The same action in another form.
    #[inline(always)]
    pub(crate) const fn in_form(self, form: Form) -> Action {
        Action(self.0 & 0xfff_ffff | (form as u32) << 28)
    }

    /// The same move, from one board to another.
    #[inline(always)]
    pub(crate) const fn across(self, from: usize, to: usize) -> Action {
        let squares = self.origin().on_board(from).index() | self.target().on_board(to).index() << 8;
        Action(self.0 & !0xffff | squares as u32)
    }

    /// What sort of action it is.
    #[inline(always)]
    pub const fn form(self) -> Form {
        FORMS[(self.0 >> 28) as usize]
    }

    /// Whether it has this form. This is quicker than comparing [`Action::form`].
    #[inline(always)]
    pub const fn is(self, form: Form) -> bool {
        self.0 >> 28 == form as u32
    }

    /// Whether something on the board acts, so that the target and the kinds mean something.
    #[inline(always)]
    pub const fn is_move(self) -> bool {
        self.0 >> 28 >= Form::Step as u32
    }

    /// Whether it is a player's choice that moves nothing, other than [`Action::PASS`].
    #[inline(always)]
    pub const fn is_option(self) -> bool {
        self.is(Form::Pass) & (self.0 != Action::PASS.0)
    }

    /// Whether one unit goes from the origin to the target, and at most takes one other.
    #[inline(always)]
    pub const fn is_displacement(self) -> bool {
        self.is(Form::Step) | self.is(Form::Capture) | self.is(Form::EnPassant)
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

    /// The kind of the unit that acts.
    #[inline(always)]
    pub const fn mover(self) -> Kind {
        Kind::new(self.0 as usize >> 16)
    }

    /// The mover's kind after the action.
    #[inline(always)]
    pub const fn becomes(self) -> Kind {
        Kind::new(self.0 as usize >> 20)
    }

    /// The mover's new kind, if it changes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Kind> {
        if self.becomes().index() == self.mover().index() { None } else { Some(self.becomes()) }
    }

    /// The kind of the unit that is captured, if one is.
    #[inline(always)]
    pub const fn victim(self) -> Option<Kind> {
        if self.0 >> 28 >= Form::Strike as u32 { Some(Kind::new(self.0 as usize >> 24)) } else { None }
    }

    /// Whether it captures, or promotes by a move.
    #[inline(always)]
    pub const fn is_forcing(self) -> bool {
        self.victim().is_some() | (self.promotion().is_some() & !self.is(Form::Change))
    }

    /// The same action without its victim's kind, which may be a secret. It is played alike.
    pub const fn veiled(self) -> Action {
        Action(self.0 & !(0xf << 24))
    }

    /// The number that a roll shows.
    pub(crate) const fn number(self) -> u16 {
        self.0 as u16
    }

    /// The action as an integer, for tables. No action is `u32::MAX`.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`Action::to_bits`]. Check that the result is legal before playing it.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Action {
        Action(bits)
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}({:07x})", self.form(), self.0 & 0xfff_ffff)
    }
}
