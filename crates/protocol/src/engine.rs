//! The engine as both protocols see it: a variant, a game, options, and at most one job.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use motley_catalogue::Catalogue;
use motley_game::{Action, Game, Perft, Secrecy, Variant};
use motley_search::{
    Control, Limits, Model, Parameter, Report, Searcher, SetupError, Skill, default_endgame_folder,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::dialogue::Event;
use crate::job::{Answer, Job, Until};
use crate::options::{DEFAULT_HASH_MB, DEFAULT_OVERHEAD_MS, Knob};
use crate::{options, paths};

pub(crate) struct Engine {
    /// The games that the engine started with, and those together with the ones of `VariantPath`.
    first_catalogue: Catalogue,
    catalogue: Catalogue,
    /// The name that was last asked for.
    name: String,
    /// After a refusal these hold its cause, so that play never goes on in some other game or position.
    variant: Result<Variant, String>,
    game: Result<Box<dyn Game>, String>,
    searcher: Arc<Mutex<Searcher>>,
    job: Option<Job>,
    events: Sender<Event>,
    dice: Xoshiro256PlusPlus,
    /// Zero for fresh rolls in each game.
    seed: u64,
    /// The seed from which this game's rolls come.
    game_seed: u64,
    /// Varies set-ups where a search has to be repeatable.
    set_ups: Xoshiro256PlusPlus,
    threads: usize,
    hash_mb: usize,
    lines: usize,
    overhead: Duration,
    king_to_rook: bool,
    /// Whether the interface knows nothing of rolls, so that the engine keeps them to itself.
    pub(crate) rolls_silently: bool,
    pub(crate) shows_chances: bool,
    skill: Option<Skill>,
    /// The rating to play at instead of that, while strength is limited.
    rating: u32,
    limits_strength: bool,
    /// The weights of `EvalFile`, or why they were refused.
    model: Result<Option<Arc<Model>>, String>,
    /// The last game that those were found to fit.
    fitted: Option<Variant>,
    endgame_folder: Option<PathBuf>,
}

impl Engine {
    pub(crate) fn new(catalogue: Catalogue, events: Sender<Event>) -> Result<Engine, SetupError> {
        let (threads, hash_mb) = (1, DEFAULT_HASH_MB as usize);
        let variant = catalogue.variant(catalogue.default_name()).map_err(|error| error.to_string());
        let (game_seed, endgame_folder) = (fresh_seed(), default_endgame_folder());
        let mut searcher = Searcher::new(threads, hash_mb)?;
        searcher.set_endgame_folder(endgame_folder.clone());
        Ok(Engine {
            name: catalogue.default_name().to_owned(),
            first_catalogue: catalogue.clone(),
            catalogue,
            game: variant.clone().map(|variant| variant.start()),
            variant,
            searcher: Arc::new(Mutex::new(searcher)),
            job: None,
            events,
            dice: Xoshiro256PlusPlus::seed_from_u64(game_seed),
            game_seed,
            seed: 0,
            set_ups: Xoshiro256PlusPlus::seed_from_u64(0),
            threads,
            hash_mb,
            lines: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS),
            king_to_rook: false,
            rolls_silently: false,
            shows_chances: false,
            skill: None,
            rating: options::DEFAULT_RATING,
            limits_strength: false,
            model: Ok(None),
            fitted: None,
            endgame_folder,
        })
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub(crate) fn variant(&self) -> Result<Variant, String> {
        self.variant.clone()
    }

    pub(crate) fn game(&self) -> Result<&dyn Game, String> {
        self.game.as_deref().map_err(String::clone)
    }

    pub(crate) fn game_mut(&mut self) -> Result<&mut (dyn Game + 'static), String> {
        self.game.as_deref_mut().map_err(|cause| cause.clone())
    }

    /// Only a job holds the searcher, and no command that needs it runs beside one.
    fn searcher(&self) -> MutexGuard<'_, Searcher> {
        self.searcher.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let (knob, number) = options::read(name, value)?;
        match knob {
            Knob::Hash => self.resize(self.threads, number as usize)?,
            Knob::Threads => self.resize(number as usize, self.hash_mb)?,
            Knob::ClearHash => self.searcher().clear(),
            Knob::MultiPv => self.lines = number as usize,
            // It only tells the engine that it may be asked to ponder.
            Knob::Ponder => {}
            Knob::MoveOverhead => self.overhead = Duration::from_millis(number),
            Knob::Chess960 => {
                self.king_to_rook = number == 1;
                self.apply_spelling();
            }
            Knob::Variant | Knob::Game => self.set_variant(value)?,
            Knob::SilentRolls => self.rolls_silently = number == 1,
            Knob::ShowChances => self.shows_chances = number == 1,
            Knob::Skill => self.skill = Skill::level(number as u32),
            Knob::LimitStrength => self.limits_strength = number == 1,
            Knob::Rating => self.rating = number as u32,
            Knob::EvalFile => {
                self.model = paths::of_option(value).map(|path| Model::load(&path).map(Arc::new)).transpose();
                self.fitted = None;
                self.searcher().set_model(self.model.clone()?);
            }
            Knob::EndgamePath => {
                let folder = paths::of_option(value);
                if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
                    return Err(format!("EndgamePath: there is no folder {}", folder.display()));
                }
                self.endgame_folder = folder.or_else(default_endgame_folder);
                self.searcher().set_endgame_folder(self.endgame_folder.clone());
            }
            Knob::Parameter(index) => Parameter::offered()[index].set(number as i32),
            Knob::VariantPath => self.load(value)?,
            Knob::Seed => {
                self.seed = number;
                self.shake_dice();
            }
        }
        Ok(())
    }

    /// Replaces the games of the last file by those of another. A game from the last one starts again by its new rules.
    fn load(&mut self, value: &str) -> Result<(), String> {
        let mut catalogue = self.first_catalogue.clone();
        if let Some(path) = paths::of_option(value) {
            catalogue.load(&path).map_err(|error| error.to_string())?;
        }
        self.catalogue = catalogue;
        // Interfaces send options in any order, so the game may have been named before its file.
        if self.first_catalogue.about(&self.name).is_err() {
            self.variant = Err(String::new());
            self.set_variant(&self.name.clone())?;
        }
        Ok(())
    }

    fn resize(&mut self, threads: usize, hash_mb: usize) -> Result<(), String> {
        if (threads, hash_mb) != (self.threads, self.hash_mb) {
            *self.searcher() = Searcher::new(threads, hash_mb).map_err(|error| error.to_string())?;
            self.searcher().set_model(self.model.clone().unwrap_or_default());
            self.searcher().set_endgame_folder(self.endgame_folder.clone());
            (self.threads, self.hash_mb) = (threads, hash_mb);
        }
        Ok(())
    }

    fn shake_dice(&mut self) {
        self.game_seed = if self.seed == 0 { fresh_seed() } else { self.seed };
        self.dice = Xoshiro256PlusPlus::seed_from_u64(self.game_seed);
    }

    pub(crate) fn game_seed(&self) -> u64 {
        self.game_seed
    }

    fn apply_spelling(&mut self) {
        if let Ok(game) = &mut self.game {
            game.spell_castling_king_to_rook(self.king_to_rook);
        }
    }

    /// Changes the rules, and sets up their starting position.
    pub(crate) fn set_variant(&mut self, name: &str) -> Result<(), String> {
        let is_current =
            |variant: &Variant| self.catalogue.about(name).is_ok_and(|about| about.name == variant.name());
        if !self.variant.as_ref().is_ok_and(is_current) {
            self.variant = self.catalogue.variant(name).map_err(|error| error.to_string());
        }
        name.clone_into(&mut self.name);
        self.set_position(None)
    }

    /// Sets up a position's text, or the starting position.
    pub(crate) fn set_position(&mut self, text: Option<&str>) -> Result<(), String> {
        self.game = self.variant.clone().and_then(|variant| match text {
            Some(text) => variant.position(text).map_err(|error| error.to_string()),
            None => Ok(variant.start()),
        });
        self.apply_spelling();
        self.game().map(drop)
    }

    /// Leaves the engine without a position, and returns the cause.
    pub(crate) fn refuse_position(&mut self, cause: String) -> String {
        self.game = Err(cause.clone());
        cause
    }

    /// Forgets all that earlier searches have learned. The position stays.
    pub(crate) fn new_game(&mut self) {
        self.searcher().clear();
        self.shake_dice();
    }

    /// Does now what the next search would otherwise do on the clock.
    pub(crate) fn warm_up(&self) {
        if let (None, Ok(variant)) = (&self.job, &self.variant) {
            self.searcher().prepare(variant);
        }
    }

    /// Draws an outcome, if chance acts.
    pub(crate) fn roll(&mut self) -> Option<Action> {
        self.game.as_ref().ok()?.roll(&mut self.dice)
    }

    pub(crate) fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    /// Refuses to play on with weights that are faulty, or are for another game.
    pub(crate) fn check_weights(&mut self) -> Result<(), String> {
        let (Some(model), Ok(variant)) = (self.model.clone()?, &self.variant) else { return Ok(()) };
        if !self.fitted.as_ref().is_some_and(|fitted| fitted.is(variant)) {
            model.check(variant)?;
            self.fitted = Some(variant.clone());
        }
        Ok(())
    }

    /// Starts to search a game, which need not be the engine's own.
    pub(crate) fn search(&mut self, game: &dyn Game, limits: Limits, until: Until) {
        let skill = if self.limits_strength { Some(Skill::rated(self.rating)) } else { self.skill };
        let (view, skill) = (game.view(), skill.filter(|_| until != Until::Stopped));
        // A choice that is meant to surprise must not repeat itself unless a seed asks for that.
        let should_surprise = view.node().secrecy != Secrecy::Open || view.hides_moves() || skill.is_some();
        let is_repeatable =
            !should_surprise && self.seed == 0 && limits.clock.is_none() && limits.move_time.is_none();
        let source = if is_repeatable { &mut self.set_ups } else { &mut self.dice };
        let seed = if view.node().choosing || should_surprise { source.random() } else { 0 };
        let limits = Limits { lines: self.lines, overhead: self.overhead, seed, skill, ..limits };
        let events = self.events.clone();
        self.start(Some(until), move |searcher, control| {
            let progress = |report: &Report| drop(events.send(Event::Progress(report.clone())));
            Answer::Searched(searcher.search(&view, &limits, control, &progress))
        });
    }

    /// Starts to count the sequences of `depth` actions.
    pub(crate) fn count(&mut self, game: Box<dyn Game>, depth: u32) {
        self.start(None, move |searcher, control| {
            let perft = Perft { stop: Some(control.stop_flag()), ..Perft::default() };
            let parts = searcher.install(|| perft.divide(&*game, depth));
            Answer::Counted(
                parts.map(|parts| parts.into_iter().map(|(action, tally)| (action, tally.nodes())).collect()),
            )
        });
    }

    /// Starts a job whose answer is known already. It is held back for as long as that of a search would be.
    pub(crate) fn answer_with(&mut self, report: Report, until: Until) {
        self.job = Some(Job {
            control: control(Some(until)),
            until: Some(until),
            answer: Some(Answer::Searched(report)),
        });
    }

    fn start(
        &mut self,
        until: Option<Until>,
        work: impl FnOnce(&mut Searcher, &Control) -> Answer + Send + 'static,
    ) {
        let (control, searcher, events) = (control(until), Arc::clone(&self.searcher), self.events.clone());
        self.job = Some(Job { control: Arc::clone(&control), until, answer: None });
        thread::spawn(move || {
            let answer = work(&mut searcher.lock().unwrap_or_else(PoisonError::into_inner), &control);
            events.send(Event::Finished(answer)).ok();
        });
    }

    /// Takes the answer of the job's thread.
    pub(crate) fn deliver(&mut self, answer: Answer) {
        if let Some(job) = &mut self.job {
            job.answer = Some(answer);
        }
    }

    /// Ends the job, if it has an answer and the time for that has come.
    pub(crate) fn take_answer(&mut self) -> Option<Answer> {
        self.job.take_if(|job| job.answer.is_some() && !job.is_endless())?.answer
    }
}

fn fresh_seed() -> u64 {
    rand::random_range(1..=options::LARGEST_SEED)
}

fn control(until: Option<Until>) -> Arc<Control> {
    Arc::new(if until == Some(Until::PonderHit) { Control::pondering() } else { Control::new() })
}
