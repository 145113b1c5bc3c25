//! Seeded random games of every variant, played through the adapter before a model of XBoard.

mod gui;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::io::Write;
use std::rc::Rc;

use motley_catalogue::Catalogue;
use motley_game::{Action, Game, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use self::gui::Gui;
use super::gestures::{Gesture, Intent};
use super::{Cell, Ply, ScreenPiece, Stage};
use crate::dialogue::{Adapter, Output};
use crate::engine::Engine;
use crate::xboard::XBoard;

#[derive(Clone, Default)]
struct Pipe(Rc<RefCell<Vec<u8>>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Seat {
    adapter: XBoard,
    pipe: Pipe,
}

impl Seat {
    /// An adapter in force mode, and the board that it sets up.
    fn new(variant: &str) -> (Seat, Gui) {
        let (engine, pipe) =
            (Engine::new(Catalogue::built_in().clone(), std::sync::mpsc::channel().0), Pipe::default());
        let mut seat = Seat { adapter: XBoard::new(engine.unwrap(), Output::new(pipe.clone())), pipe };
        let gui = Gui::new(&seat.say(&format!("option Seed=5\nnew\nvariant {variant}\nforce")));
        (seat, gui)
    }

    #[track_caller]
    fn say(&mut self, commands: &str) -> Vec<String> {
        commands.lines().for_each(|line| self.adapter.obey(line));
        self.adapter.output().flush().unwrap();
        let lines: Vec<String> =
            String::from_utf8(self.pipe.0.take()).unwrap().lines().map(String::from).collect();
        let is_complaint =
            |line: &String| ["Illegal", "Error", "Forfeit", "error"].iter().any(|word| line.contains(word));
        assert!(!lines.iter().any(is_complaint), "{lines:?} after {commands} in {}", self.game().text());
        lines
    }

    fn game(&self) -> &dyn Game {
        self.adapter.engine.game().unwrap()
    }

    fn stage(&self) -> Option<&Stage> {
        self.adapter.host.stage()
    }

    /// Checks the boards against the scene, and the colour on move against the actor.
    #[track_caller]
    fn assert_is_shown(&self, gui: &Gui) {
        let (game, scene) = (self.game(), self.adapter.audience().scene(self.game()));
        let context = format!("{:?} {}\n{}", game.variant(), game.text(), gui.fen());
        let cell = |place: motley_game::Place| {
            let cell = self.stage().map(|stage| stage.scenery.layout.cell(place).unwrap());
            cell.map_or((place.file, place.rank), |cell| (cell.file, cell.rank))
        };
        let mut shown = HashMap::new();
        for board in 0..scene.boards {
            let places =
                scene.grid.squares().map(|square| motley_game::Place { board, ..scene.place(square) });
            shown.extend(places.filter_map(|place| Some((cell(place), *gui.cells.get(&cell(place))?))));
        }
        for figure in &scene.figures {
            let symbol = shown.remove(&cell(scene.place(figure.square))).expect(&context);
            let piece_type = self.stage().map(|stage| stage.scenery.piece_type(symbol.to_ascii_uppercase()));
            assert!(
                piece_type.map_or(figure.letter == symbol, |piece_type| piece_type == figure.piece_type),
                "{context}"
            );
            assert_eq!(symbol.is_ascii_uppercase(), figure.side == Side::White, "{context}");
        }
        let is_marked =
            |at: &gui::At| scene.markers.iter().any(|&(square, _)| cell(scene.place(square)) == *at);
        let bare =
            scene.markers.iter().filter(|(square, _)| scene.figures.iter().all(|it| it.square != *square));
        assert!(shown.keys().all(is_marked) && shown.len() == bare.count(), "{context}");
        assert_eq!(gui.is_whites_move, game.node().side == Side::White, "{context}");
        // The tables, and the board of tucked pieces.
        for (screen, cell) in
            self.stage().iter().flat_map(|it| it.screen().cells().map(|cell| (it.screen(), cell)))
        {
            let seen = gui.cells.get(&(cell.file, cell.rank)).copied().filter(|&symbol| symbol != '*');
            assert_eq!(screen.get(cell).map(ScreenPiece::symbol), seen, "{context}");
        }
    }
}

fn moves(lines: &[String]) -> impl Iterator<Item = &str> {
    lines.iter().filter_map(|line| line.strip_prefix("move "))
}

/// Half of the time a form is picked first, so that the rare ones come up.
fn pick(game: &dyn Game, rng: &mut impl Rng) -> Option<Action> {
    let actions = game.actions();
    let mut forms: Vec<_> =
        actions.iter().map(|action| (action.form() as u8, action.promotion().is_some())).collect();
    forms.sort_unstable();
    forms.dedup();
    let form = *forms.choose(rng)?;
    let alike: Vec<Action> =
        actions.iter().copied().filter(|it| (it.form() as u8, it.promotion().is_some()) == form).collect();
    [&actions, &alike].choose(rng)?.choose(rng).copied()
}

fn each_game(test: impl Fn(&str, &mut Xoshiro256PlusPlus) + Sync) {
    let seeds = |name: &str| {
        if name == "spliced" {
            12
        } else if name.starts_with("cwda") {
            1
        } else {
            2
        }
    };
    // XBoard needs no help with the games that it has built in.
    let games = Catalogue::built_in()
        .list()
        .filter(|about| about.xboard.as_ref() != Some(&about.name))
        .flat_map(|about| (0..seeds(&about.name)).map(|seed| (&about.name, seed)));
    games
        .collect::<Vec<_>>()
        .into_par_iter()
        .for_each(|(name, seed)| test(name, &mut Xoshiro256PlusPlus::seed_from_u64(seed)));
}

/// Plays the actions that `next` gives between two engines, and returns how many there were.
fn relay(name: &str, mut next: impl FnMut(&dyn Game) -> Option<Action>) -> usize {
    let ((first, mut gui), (second, _)) = (Seat::new(name), Seat::new(name));
    let mut seats = [first, second];
    seats.iter_mut().for_each(|seat| drop(seat.say("computer")));
    for step in 0..120 {
        let Some(action) = next(seats[0].game()) else { break };
        let sender = usize::from(!gui.is_whites_move);
        // Where Black starts, White's engine has to hand over first.
        match step {
            0 => seats[sender].adapter.settle(),
            _ => seats[sender].adapter.perform(action),
        }
        for text in moves(&seats[sender].say("")) {
            gui.play(text, true);
            let relayed =
                if text == "@@@@" { format!("setboard {}", gui.fen()) } else { format!("usermove {text}") };
            assert_eq!(seats[1 - sender].say(&relayed), [""; 0]);
        }
        assert_eq!(seats[0].game().history(), seats[1].game().history(), "{name}");
        seats.iter().for_each(|seat| seat.assert_is_shown(&gui));
    }
    assert!(gui.plies <= 4 * seats[0].game().history().len() + 1, "{name} takes {} plies", gui.plies);
    seats[0].game().history().len()
}

#[test]
fn the_board_shows_each_action_and_another_engine_understands_it() {
    each_game(|name, rng| _ = relay(name, |game| pick(game, rng)));
}

#[test]
fn black_can_signal_beside_a_third_board() {
    let actions: Vec<&str> = "Ad2Cd4 Ad7Cd5 Ad1Cd6 Ae7Ce5 Cd6Cd5 Ce5Cd4 Cd5Cd4 Ab8Cc6 Cd4Ae5 Be7Ae6 Ae5Cd5 Bd8Cf6
        Cd5Be5 Ag8Be7 Be2Ce4 Ad8Cd3 Bd1Cg4 Ac8Cd7 Bf1Ce2 Cc6Ad4 Ac2Bc4 Af8Bd6 Be5Cc5 Bb7Cb6 Ce2Cd3 Cd7Cg4 Cc5Ab4 Cf6Ac6
        Bc2Ac3 Ad4Bc2 Be1Ad1 Bc2Ba1 Ae2Ce3 Cg4Ah5 Bg2Ag4 Ah5Bg6 Bb1Cc3 Ba1Cb3 Cc3Bb5 Bg6Ae4 Bf2Af3 Aa8Cd8"
        .split_whitespace()
        .collect();
    let next = |game: &dyn Game| motley_record::san::read(game, actions.get(game.history().len())?).ok();
    assert_eq!(relay("rabbit-hole", next), actions.len());
}

/// Carries a piece to a cell that lights up, and lets the model follow the engine's answer.
fn click(seat: &mut Seat, gui: &mut Gui, from: Cell, to: Cell) {
    let screen = seat.stage().unwrap().screen().clone();
    let text = screen.spell(Ply::Move { from, to, becomes: None });
    let (origin, target) = text.split_at(text.rfind(char::is_alphabetic).unwrap());
    let marks = seat.say(&format!("lift {origin}")).remove(0).replace("highlight ", "") + " w";
    assert!(screen.read_fen(&marks).unwrap().get(to).is_some(), "{text} in {marks}");
    // XBoard promotes a pawn at its own edge unasked.
    let is_at_edge = to.rank == if screen.side == Side::White { screen.ranks - 1 } else { 0 };
    let is_queened = is_at_edge && screen.get(from).unwrap().letter == 'P';
    let text = text.clone() + if is_queened { "q" } else { "" };
    gui.play(&text, false);
    moves(&seat.say(&format!("put {target}\nusermove {text}"))).for_each(|text| gui.play(text, true));
}

fn gesture(seat: &Seat, intent: Intent, rng: &mut impl Rng) -> Option<Gesture> {
    let fitting: Vec<Gesture> =
        seat.stage()?.gestures(seat.game()).all().into_iter().filter(|it| it.intent == intent).collect();
    fitting.choose(rng).copied()
}

#[test]
fn a_person_can_make_each_action_with_the_mouse() {
    each_game(|name, rng| {
        let (mut seat, mut gui) = Seat::new(name);
        while seat.stage().is_some() && seat.game().history().len() < 120 {
            if let Some(Gesture { from, to, .. }) = gesture(&seat, Intent::GoOn, rng) {
                click(&mut seat, &mut gui, from, to);
            }
            let (before, Some(action)) = (seat.game().fork(), pick(seat.game(), rng)) else { break };
            for _ in 0..8 {
                let found =
                    gesture(&seat, Intent::Act(action), rng).or_else(|| gesture(&seat, Intent::More, rng));
                let Gesture { from, to, .. } =
                    found.unwrap_or_else(|| panic!("{name}: {} in {}", before.spell(action), before.text()));
                click(&mut seat, &mut gui, from, to);
                if seat.game().history().len() > before.history().len() {
                    break;
                }
            }
            // The person in this test never pulls a pawn back to under-promote.
            let played = seat.game().history()[before.history().len()];
            assert!(
                played == action
                    || (played.target(), played.promotion().is_some()) == (action.target(), true),
                "{name}"
            );
            seat.assert_is_shown(&gui);
        }
    });
}
