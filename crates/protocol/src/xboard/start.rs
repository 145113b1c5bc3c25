//! Agreeing with XBoard on the rules and the first position of a game.

use std::ops::Range;

use motley_rules::{Game, Variant, shortened};

use super::{XBoard, features, setup};

/// What lasts from one game's start to the next.
#[derive(Default)]
pub(super) struct Start {
    /// The value of the option `Game`.
    pub(super) chosen: String,
    /// A game and its dealt array, until a move is made. XBoard asks twice, and heeds the first answer.
    pub(super) dealt: Option<(String, String)>,
    /// The last game of which the person was told that XBoard cannot referee it.
    warned: String,
    has_pinged: bool,
    /// Whether the `setup` waits for the next `ping`, since an array from XBoard may come first.
    owes_setup: bool,
}

impl Start {
    pub(super) fn new(chosen: &str) -> Start {
        Start { chosen: chosen.to_owned(), ..Start::default() }
    }
}

impl XBoard {
    pub(super) fn variant(&mut self, name: &str) {
        let name =
            if name.eq_ignore_ascii_case(features::UMBRELLA) { &self.start.chosen } else { name }.to_owned();
        self.leave_position();
        if let Err(cause) = self.set_up(&name) {
            self.output.line(format_args!("tellusererror {cause}"));
            self.output.line(format_args!("Error (unsupported variant): variant {}", shortened(&name)));
        }
    }

    fn set_up(&mut self, name: &str) -> Result<(), String> {
        self.engine.set_variant(name)?;
        let game = self.engine.game()?;
        // XBoard would take a king's long step for castling.
        if !self.engine.catalogue().has_plain_turns(name)
            || game.variant().castles_king_to_rook() && !game.variant().is_conventional()
        {
            return Err(self
                .engine
                .refuse_variant(format!("XBoard cannot show the turns of {name}; play it over UCI")));
        }
        let (variant, deals) = (self.engine.game()?.variant().clone(), self.engine.game()?.node().chance);
        if deals {
            self.deal(&variant)?;
        }
        self.start.owes_setup = deals && self.start.has_pinged;
        if !self.start.owes_setup {
            self.describe();
        }
        if !variant.is_conventional() && self.start.warned != variant.name() {
            variant.name().clone_into(&mut self.start.warned);
            self.output.line(
                "telluser XBoard cannot referee this game. Switch Test Legality off, or start with -xlegal.",
            );
        }
        Ok(())
    }

    fn describe(&mut self) {
        if let Some(game) = self.engine.game().ok().filter(|game| game.variant().about().xboard.is_none()) {
            setup::lines(game).iter().for_each(|line| self.output.line(line));
        }
    }

    /// Lets chance choose the array, which XBoard takes for the start of the game.
    fn deal(&mut self, variant: &Variant) -> Result<(), String> {
        while let Some(roll) = self.engine.roll() {
            self.engine.game_mut()?.push(roll);
        }
        let kept = self.start.dealt.take().filter(|(name, _)| name == variant.name());
        let position = kept.map_or(self.engine.game()?.text(), |(_, position)| position);
        self.engine.set_position(Some(&position))?;
        self.start.dealt = Some((variant.name().to_owned(), position));
        Ok(())
    }

    pub(super) fn ping(&mut self, number: &str) {
        self.start.has_pinged = true;
        if std::mem::take(&mut self.start.owes_setup) {
            self.describe();
        }
        self.engine.warm_up();
        self.output.line(format_args!("pong {number}"));
    }

    pub(super) fn set_board(&mut self, fen: &str) -> Result<(), String> {
        self.leave_position();
        match self.engine.game().map_or(Origin::Other, |game| origin(game.variant(), fen)) {
            Origin::Start => self.engine.set_position(None),
            Origin::Shuffle if self.start.owes_setup => Ok(()),
            Origin::Shuffle | Origin::Other => self.engine.set_position(Some(fen)),
        }
    }
}

/// Whose idea a position was that XBoard sends.
enum Origin {
    /// The game's own array. XBoard passes it on from the first engine, but may lose its castling rights.
    Start,
    /// An array that chance cannot deal. XBoard shuffles one before it has read the `setup` of a match's later games.
    Shuffle,
    Other,
}

fn origin(variant: &Variant, fen: &str) -> Origin {
    let (mut game, ranks) =
        (variant.start(), |fen: &str| fen.split([' ', '/']).map(str::to_owned).collect::<Vec<_>>());
    let (given, height) = (ranks(fen), variant.grid().ranks() as usize);
    let agrees =
        |game: &dyn Game, rows: Range<usize>| given.get(rows.clone()) == ranks(&game.text()).get(rows);
    if !game.node().chance {
        return if variant.about().xboard.is_none() && agrees(&*game, 0..height + 1) {
            Origin::Start
        } else {
            Origin::Other
        };
    }
    if !agrees(&*game, 1..height - 1) {
        return Origin::Other;
    }
    let is_dealt = game.actions().into_iter().any(|roll| {
        game.push(roll);
        let agrees = agrees(&*game, 0..height);
        game.pop();
        agrees
    });
    if is_dealt { Origin::Other } else { Origin::Shuffle }
}
