//! Conducts one game: asks the players, rolls the dice, keeps the clocks and decides the result.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use motley_game::{Action, BySide, Game, Node, Secrecy, Side};

use crate::adjudication::Adjudicator;
use crate::clock::Clock;
use crate::plan::Fixture;
use crate::player::{Opinion, Player, Trouble};
use crate::record::{BOOK, Record, remark};
use crate::seed::Random;
use crate::verdict::{Offence, Verdict};
use crate::{ArenaError, Match, Opening, player};

/// Trouble, and whose it is.
type Incident = (Side, Trouble);

/// Conducts games one after another, and keeps the engines running between them.
pub(crate) struct Referee<'a> {
    plan: &'a Match,
    stop: &'a Arc<AtomicBool>,
    /// The players of the last game, each with the index of its engine.
    running: Vec<(usize, Box<dyn Player>)>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(plan: &'a Match, stop: &'a Arc<AtomicBool>) -> Referee<'a> {
        Referee { plan, stop, running: Vec::new() }
    }

    /// Plays a game to its end, unless the match is stopped.
    pub(crate) fn conduct(
        &mut self,
        fixture: Fixture,
        opening: Opening,
    ) -> Result<Option<Record>, ArenaError> {
        let (engines, book) = (
            BySide::from_fn(|side| &self.plan.engines[fixture.seats[side]]),
            opening.game(self.plan.variant(&fixture))?,
        );
        let mut table = Table {
            game: book.rewound(),
            clocks: BySide::from_fn(|side| Clock::new(engines[side].limits)),
            scores_for_white: BySide::from_fn(|side| engines[side].scores_for_white),
            dice: fixture.dice(self.plan.seed),
            adjudicator: Adjudicator::new(self.plan.adjudication),
            turn: None,
            remarks: Vec::new(),
        };
        let played =
            self.seat(fixture, &*table.game).and_then(|mut players| table.play(book.history(), &mut players));
        let verdict = match played {
            Ok(verdict) => verdict,
            Err((loser, Trouble::Resigns)) => Verdict::Resignation { loser },
            Err((loser, Trouble::Forfeit(offence, detail))) => {
                // There is no knowing what state it is in.
                self.running.retain(|&(engine, _)| engine != fixture.seats[loser]);
                if offence == Offence::Time && !table.game.can_win(!loser) {
                    Verdict::TimeoutDraw { late: loser }
                } else {
                    Verdict::Forfeit { loser, offence, detail }
                }
            }
            Err((side, Trouble::Unfit(reason))) => return Err(engines[side].error(reason)),
            Err((_, Trouble::Stopped)) => return Ok(None),
        };
        self.running
            .retain_mut(|(engine, player)| player.end(&verdict) && !self.plan.engines[*engine].restarts);
        Ok(Some(Record { fixture, opening: opening.name, game: table.game, remarks: table.remarks, verdict }))
    }

    /// Starts the engines that are not running, and shows both the first position.
    fn seat(&mut self, fixture: Fixture, game: &dyn Game) -> Result<BySide<&mut dyn Player>, Incident> {
        self.running.retain(|(engine, _)| fixture.seats.0.contains(engine));
        let [white, black] = Side::BOTH.map(|side| {
            let (index, engine) = (fixture.seats[side], &self.plan.engines[fixture.seats[side]]);
            let kept = self.running.extract_if(.., |(other, _)| *other == index).next();
            let mut player =
                kept.map_or_else(|| player::start(engine, self.stop), |(_, player)| Ok(player))?;
            player.begin(&engine.games[fixture.variant], game, side)?;
            self.running.push((index, player));
            Ok(())
        });
        match (white, black, &mut self.running[..]) {
            (Ok(()), Ok(()), [(_, white), (_, black)]) => Ok(BySide([&mut **white, &mut **black])),
            // An engine that cannot play must not be given a win.
            (_, Err(trouble @ Trouble::Unfit(_)), _) | (Ok(()), Err(trouble), _) => {
                Err((Side::Black, trouble))
            }
            (white, ..) => Err((Side::White, white.err().unwrap_or(Trouble::Stopped))),
        }
    }
}

/// A turn in progress.
struct Turn {
    side: Side,
    /// What its player thought of its last action.
    opinion: Option<Opinion>,
    /// How long its player has thought, if it has been asked at all.
    time: Option<Duration>,
    /// Whether it is part of a set-up, whose scores and turns say nothing about how the game stands.
    is_set_up: bool,
}

/// A game in progress.
struct Table {
    game: Box<dyn Game>,
    clocks: BySide<Clock>,
    scores_for_white: BySide<bool>,
    dice: BySide<Random>,
    adjudicator: Adjudicator,
    turn: Option<Turn>,
    remarks: Vec<(usize, String)>,
}

impl Table {
    fn play(&mut self, book: &[Action], players: &mut BySide<&mut dyn Player>) -> Result<Verdict, Incident> {
        for &action in book {
            let Node { side, chance, .. } = self.game.node();
            self.push(action, players);
            // An XBoard engine counts the book's moves toward its period, and budgets by that count.
            if !chance && self.game.node().turn_start {
                self.clocks[side].skip_turn();
                self.adjudicator.note_book_turn();
            }
        }
        self.remarks.extend((!book.is_empty()).then(|| (book.len(), BOOK.to_owned())));
        loop {
            if let Some(verdict) =
                self.game.verdict().map(Verdict::Rules).or_else(|| self.adjudicator.verdict())
            {
                return Ok(verdict);
            }
            let Node { side, choosing, secrecy, .. } = self.game.node();
            let is_set_up = choosing && secrecy == Secrecy::Open || secrecy == Secrecy::Hidden;
            self.turn.get_or_insert(Turn { side, opinion: None, time: None, is_set_up });
            let action = match self.game.roll(&mut self.dice[side]) {
                Some(roll) => roll,
                None => self.ask(side, players[side]).map_err(|trouble| (side, trouble))?,
            };
            self.push(action, players);
        }
    }

    fn ask(&mut self, side: Side, player: &mut dyn Player) -> Result<Action, Trouble> {
        let choice = player.choose(&*self.game, &self.clocks)?;
        self.clocks[side].spend(choice.time);
        // A player may have a say in the opponent's turn. That costs time, but earns none.
        if let Some(turn) = self.turn.as_mut().filter(|turn| turn.side == side) {
            turn.time = Some(turn.time.unwrap_or_default() + choice.time);
            turn.opinion = choice.opinion;
            if let Some(opinion) = turn.opinion.as_mut().filter(|_| self.scores_for_white[side]) {
                opinion.score = opinion.score.for_white(side);
            }
        }
        Ok(choice.action)
    }

    fn push(&mut self, action: Action, players: &mut BySide<&mut dyn Player>) {
        Side::BOTH.into_iter().for_each(|side| players[side].observe(&*self.game, action));
        let Node { turn_start: ends_turn, quiet_turns, .. } = self.game.push(action);
        if let Some(Turn { side, opinion, time: Some(time), is_set_up }) = self.turn.take_if(|_| ends_turn) {
            self.clocks[side].end_turn();
            if !is_set_up {
                self.adjudicator.note_turn(side, opinion.map(|opinion| opinion.score), quiet_turns == 0);
            }
            self.remarks.push((self.game.history().len(), remark(opinion, time)));
            players[side].ponder(&*self.game, &self.clocks);
        }
    }
}
