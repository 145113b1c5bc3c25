//! The moves that go to XBoard and come from it, for each way of hosting a game.

use motley_game::{Action, Game, Side};

use super::moves::Moves;
use super::stage::{Audience, Ply};
use super::{Host, Mode, XBoard, moves};

impl XBoard {
    pub(super) fn audience(&self) -> Audience {
        let engine = if let Mode::Playing(side) = self.mode {
            Some(side)
        } else {
            self.has_secrets.then_some(!self.viewer)
        };
        if self.faces_engine { Audience::Engine } else { Audience::Person { viewer: self.viewer, engine } }
    }

    /// Whether the actions that are legal now would tell a person the engine's secrets.
    pub(super) fn is_private(&self) -> bool {
        self.has_secrets
            && !self.faces_engine
            && self.engine.game().is_ok_and(|game| game.node().side != self.viewer)
    }

    /// The colour that XBoard has on move.
    pub(super) fn side_on_move(&self) -> Result<Side, String> {
        let game = self.engine.game()?;
        Ok(self.host.stage().map_or(game.node().side, |stage| stage.screen().side))
    }

    pub(super) fn spell_line(&self, game: &dyn Game, line: &[Action]) -> String {
        match &self.host {
            Host::Plain(letters) => Moves { game, letters }.spell_line(line),
            Host::Stage(_) | Host::Referee => game.spell_line(line),
        }
        .join(" ")
    }

    /// The action that a move or a typed text names.
    pub(super) fn read_action(&self, text: &str) -> Result<Action, String> {
        let game = self.engine.game().map_err(|cause| format!("no legal position is set up: {cause}"))?;
        game.check_room().map_err(|error| error.to_string())?;
        match &self.host {
            Host::Plain(letters) => Ok(Moves { game, letters }.read(text)?),
            _ => motley_record::san::read(game, text).map_err(|_| "the rules do not allow it".to_owned()),
        }
    }

    /// The same, but in Edit Game and in analysis a player may also give the turn away.
    fn read_move_or_null(&self, text: &str) -> Result<Action, String> {
        let is_null = ["@@@@", "--"].contains(&text) && !matches!(self.mode, Mode::Playing(_));
        let null_move =
            self.engine.game().ok().filter(|_| is_null).and_then(|game| game.null_move(text).ok());
        null_move.map_or_else(|| self.read_action(text), Ok)
    }

    fn send(&mut self, plies: Vec<Ply>) {
        if let Host::Stage(stage) = &self.host {
            plies
                .into_iter()
                .for_each(|ply| self.output.line(format_args!("move {}", stage.screen().spell(ply))));
        }
    }

    /// Plays an action, and shows it to XBoard.
    pub(super) fn perform(&mut self, action: Action) {
        let Ok(text) = self.engine.game().map(|game| self.spell_line(game, &[action])) else { return };
        let audience = self.audience();
        self.leave_position();
        self.start.dealt = None;
        let Ok(game) = self.engine.game_mut() else { return };
        if let Host::Stage(stage) = &mut self.host {
            let plies = stage.perform(game, action, audience);
            return self.send(plies);
        }
        game.push(action);
        // XBoard takes an offer that comes before the move as a claim, if there is one to make.
        if game.claim().is_some() && !game.actions().is_empty() {
            self.output.line("offer draw");
        }
        self.output.line(format_args!("move {text}"));
    }

    /// Makes XBoard's board show the game, if it does not.
    pub(super) fn settle(&mut self) {
        let audience = self.audience();
        if let (Ok(game), Host::Stage(stage)) = (self.engine.game_mut(), &mut self.host) {
            let plies = stage.settle(game, audience);
            self.send(plies);
        }
    }

    pub(super) fn user_move(&mut self, text: &str) {
        let played = match &self.host {
            Host::Stage(stage) => match stage.screen().read(text) {
                Some(ply) => return self.take_ply(ply, text),
                None => self.read_action(text).map(|action| self.perform(action)),
            },
            Host::Plain(_) => self.read_move_or_null(text).and_then(|action| {
                self.engine.game_mut()?.push(action);
                Ok(())
            }),
            Host::Referee => self.engine.game_mut().and_then(|game| {
                game.play(&text.replace("@@@@", "0000")).map(drop).map_err(|error| error.to_string())
            }),
        };
        match played {
            Ok(()) => {
                self.start.dealt = None;
                self.leave_position();
                self.proceed();
            }
            Err(reason) => self.refuse_move(&reason, text),
        }
    }

    /// Deals with a ply on the stage: part of another engine's series, a step through the record, or a gesture.
    pub(super) fn take_ply(&mut self, ply: Ply, text: &str) {
        let (is_live, is_private) = (self.is_set_down, self.is_private());
        self.leave_position();
        let (Ok(game), Host::Stage(stage)) = (self.engine.game_mut(), &mut self.host) else {
            return self.refuse_move("no legal position is set up", text);
        };
        if self.faces_engine {
            return if stage.hear(game, ply) { self.proceed() } else { self.reject_opponent() };
        } else if !is_live && stage.step_forward(ply, game) {
            return;
        } else if is_private && ply != Ply::Pass {
            return self.refuse_move("only Motley knows that side's secrets", text);
        }
        self.told = game.history().len();
        match stage.interpret(game, ply) {
            Some(Some(action)) => self.perform(action),
            Some(None) => {}
            None => {
                let rules =
                    if game.node().in_check { "the king is in check" } else { "the rules do not allow it" };
                return self.refuse_move(&format!("{rules}; {}", self.task()), text);
            }
        }
        self.settle();
        self.proceed();
    }

    /// An `Illegal move` would only stall a match.
    pub(super) fn reject_opponent(&mut self) {
        let result = if self.mode == Mode::Playing(Side::White) { "1-0" } else { "0-1" };
        self.output.line(format_args!("{result} {{Forfeit due to plies that are no action of this game}}"));
        self.mode = Mode::Watching;
    }

    /// Plays an action that a person has typed.
    pub(super) fn typed(&mut self, text: &str) -> Result<(), String> {
        let game = self.engine.game()?;
        let action = match motley_record::san::read(game, text) {
            _ if !self.audience().is_to_act(game) => Err("it is not your turn".to_owned()),
            read => read.map_err(|_| {
                format!("'{}' is not a legal action. {}", motley_game::shortened(text), self.task())
            }),
        };
        match action {
            Ok(action) => {
                self.told = game.history().len();
                self.perform(action);
                self.proceed();
            }
            Err(cause) => self.output.line(format_args!("tellusererror {cause}")),
        }
        Ok(())
    }

    /// Takes back so many of XBoard's moves.
    pub(super) fn take_back(&mut self, moves: usize) -> Result<(), String> {
        self.leave_position();
        self.keep_line();
        let game = self.engine.game_mut()?;
        let is_possible = match (&mut self.host, self.mode) {
            (Host::Stage(stage), Mode::Playing(side)) if moves == 2 && stage.plies() >= 2 => {
                stage.retract(game, !side);
                self.settle();
                self.proceed();
                true
            }
            (Host::Stage(stage), _) => stage.step_back(moves, game),
            _ => (game.history().len() >= moves).then(|| (0..moves).for_each(|_| game.pop())).is_some(),
        };
        if is_possible { Ok(()) } else { Err("command not legal now".to_owned()) }
    }

    pub(super) fn lift(&mut self, square: &str) -> Result<(), String> {
        let game = self.engine.game()?;
        (self.lifted, self.faces_engine) = (Some(square.to_owned()), false);
        match &self.host {
            Host::Plain(letters) => {
                let from = moves::read_square(game.variant().grid(), square);
                from.into_iter().for_each(|from| self.output.line(Moves { game, letters }.highlight(from)));
            }
            Host::Stage(_) if self.is_private() => {}
            Host::Stage(stage) => {
                let Some((cell, _)) = stage.screen().read_cell(square) else { return Ok(()) };
                let marks = stage.highlight(game, cell);
                self.output.line(&marks);
                let details = stage.details(game, &self.audience().scene(game), cell);
                if stage.is_hat(cell) {
                    self.show_rules()?;
                } else if !details.is_empty() {
                    self.mention(&details.join(" | "));
                } else if stage.plies() == 0
                    && !marks.contains(char::is_uppercase)
                    && !stage.advice(game).is_empty()
                {
                    // Before the first ply there is no line for prompts.
                    self.tell(&self.task());
                }
            }
            Host::Referee => {}
        }
        Ok(())
    }

    pub(super) fn put(&mut self, square: &str) -> Result<(), String> {
        self.is_set_down = true;
        if let (game, Host::Plain(letters), Some(from)) = (self.engine.game()?, &self.host, &self.lifted) {
            let [from, to] = [from, square].map(|name| moves::read_square(game.variant().grid(), name));
            let choice = from.zip(to).and_then(|(from, to)| Moves { game, letters }.choice(from, to));
            choice.into_iter().for_each(|line| self.output.line(line));
        }
        Ok(())
    }

    pub(super) fn hover(&mut self, square: &str) -> Result<(), String> {
        if let (game, Host::Stage(stage), false) = (self.engine.game()?, &self.host, self.is_private()) {
            let label = stage.screen().read_cell(square).and_then(|(cell, _)| stage.label(game, cell));
            label.into_iter().for_each(|label| self.mention(&label));
        }
        Ok(())
    }
}
