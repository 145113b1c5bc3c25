//! One decision by one actor, packed into an integer.

use std::fmt;

use motley_board::{Kind, Square};

/// What sort of action it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Declining a step, or a forced pass.
    Pass,
    /// A move that captures nothing.
    Step,
    /// Castling. The target is the rook's square.
    Castle,
    /// A chance outcome.
    Roll,
    /// A capture by displacement.
    Capture,
    /// A capture of a unit that has just passed the target.
    EnPassant,
}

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

    /// The chance outcome spelled `roll:NUMBER`.
    pub(crate) const fn roll(number: u16) -> Action {
        Action(number as u32 | (Form::Roll as u32) << 28)
    }

    /// The same move, with the mover becoming `kind`.
    #[inline(always)]
    pub(crate) const fn becoming(self, kind: Kind) -> Action {
        Action(self.0 & !(0xf << 20) | (kind.index() as u32) << 20)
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
        match self.0 >> 28 {
            1 => Form::Step,
            2 => Form::Castle,
            3 => Form::Roll,
            4 => Form::Capture,
            5 => Form::EnPassant,
            _ => Form::Pass,
        }
    }

    /// Whether it has this form. This is quicker than comparing [`Action::form`].
    #[inline(always)]
    pub const fn is(self, form: Form) -> bool {
        self.0 >> 28 == form as u32
    }

    /// Whether a unit acts, so that the origin, the target and the kinds mean something.
    #[inline(always)]
    pub const fn is_move(self) -> bool {
        !matches!(self.form(), Form::Pass | Form::Roll)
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
        if self.0 >> 28 >= Form::Capture as u32 { Some(Kind::new(self.0 as usize >> 24)) } else { None }
    }

    /// Whether it captures or promotes.
    #[inline(always)]
    pub const fn is_forcing(self) -> bool {
        self.victim().is_some() || self.promotion().is_some()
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
