//! The numbers of the search that games decide. They are constants, except in a build with the feature `tuning`.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

/// Whether this is a tuning build.
const IS_TUNING: bool = cfg!(feature = "tuning");

/// A number of the search, as a tuning build offers it.
#[derive(Debug)]
pub struct Parameter {
    /// The name of its option.
    pub name: &'static str,
    /// Its value in an ordinary build.
    pub default: i32,
    /// The least value that makes sense.
    pub min: i32,
    /// The greatest.
    pub max: i32,
    value: AtomicI32,
}

impl Parameter {
    /// All that this build can change, which are none unless it is a tuning build.
    pub fn offered() -> &'static [&'static Parameter] {
        if IS_TUNING { ALL } else { &[] }
    }

    /// Changes it for every search of this process.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(self.min, self.max), Relaxed);
    }
}

/// Makes a function of each line `name = default, min..=max;`.
macro_rules! parameters {
    ($($(#[$comment:meta])* $name:ident = $default:literal, $min:literal..=$max:literal;)*) => {
        #[expect(non_upper_case_globals, reason = "each is named like its function")]
        mod stored {
            use super::{AtomicI32, Parameter};
            $(pub(super) static $name: Parameter = Parameter {
                name: stringify!($name),
                default: $default,
                min: $min,
                max: $max,
                value: AtomicI32::new($default),
            };)*
        }

        static ALL: &[&Parameter] = &[$(&stored::$name),*];

        $($(#[$comment])*
        #[inline(always)]
        pub(crate) fn $name() -> i32 {
            const { assert!($min <= $default && $default <= $max) };
            if IS_TUNING { stored::$name.value.load(Relaxed) } else { $default }
        })*
    };
}

parameters! {
    /// From this depth, a node with no remembered action is searched one turn less: it was not important before.
    iir_depth = 3, 2..=10;
    /// How far to either side of the last score an iteration first looks.
    aspiration_width = 12, 4..=60;
    /// The turns that a game is assumed still to last.
    horizon = 21, 10..=40;
    /// After this percentage of its share of the clock, a search of ordinary difficulty starts no further iteration.
    last_start = 71, 30..=130;
    /// The further time, in percent, after an iteration that has changed the best action.
    change_of_mind = 60, 0..=150;
    /// The time that is saved, in percent, once many iterations have agreed.
    agreement_saving = 15, 0..=50;

    /// A position this far above beta, for each turn of depth, will stay above it.
    reverse_futility_margin = 56, 10..=160;
    /// The same in a game where quiet actions can gain much, or having to move can hurt.
    doubtful_futility_margin = 180, 50..=500;
    /// What is added to either margin, whatever the depth.
    reverse_futility_lead = 23, 0..=100;
    /// The greatest depth at which those margins are trusted.
    reverse_futility_depth = 6, 2..=14;
    /// A position this far below alpha goes straight to quiescence.
    razor_margin = 189, 50..=600;
    /// What that grows by, with the square of the depth.
    razor_margin_per_depth = 153, 40..=400;
    /// By how much a capture must beat beta in ProbCut's shallow search.
    probcut_margin = 139, 60..=400;
    /// The least depth for ProbCut.
    probcut_depth = 5, 4..=9;
    /// By how much a score in the table must beat beta to stand for ProbCut's search.
    remembered_probcut_margin = 220, 80..=600;
    /// The least depth for a null move.
    null_depth = 2, 1..=8;
    /// Its least reduction.
    null_reduction = 4, 2..=7;
    /// The surplus over beta that earns one more turn of that.
    null_surplus = 165, 50..=400;
    /// A null move needs a static evaluation this far above beta.
    null_margin = 60, 0..=300;
    /// What each turn of depth takes off that.
    null_margin_per_depth = 10, 1..=40;
    /// From this depth, a cut by a null move is verified.
    null_verified_depth = 12, 6..=20;

    /// A quiet action gains at most this much.
    futility_margin = 85, 0..=250;
    /// What each turn of depth adds to that.
    futility_margin_per_depth = 74, 20..=200;
    /// The greatest depth at which that is trusted.
    futility_depth = 8, 2..=14;
    /// A capture gains at most this much besides its victim.
    capture_futility_margin = 197, 40..=400;
    /// What each turn of depth adds to that.
    capture_futility_margin_per_depth = 123, 40..=400;
    /// A quiet action is skipped if its history is below minus this, for each turn of depth.
    history_pruning_margin = 5600, 1000..=15_000;
    /// The greatest depth at which it is.
    history_pruning_depth = 4, 1..=8;
    /// Quiet actions that are not forcing are skipped after so many actions.
    late_move_count = 5, 1..=10;
    /// The percentage of the square of the depth that is added to that.
    late_move_growth = 121, 40..=250;
    /// In a game where quiet actions can gain much, this percentage of that many is tried for a turn's first move.
    patience_at_first_move = 400, 100..=2000;
    /// The same for a later move of the turn, which the opponent can answer at once.
    patience_at_later_move = 60, 25..=400;
    /// What a noisy action may lose in the exchange on its target, for each turn of depth.
    noisy_see_margin = 105, 20..=200;
    /// The same for a quiet action, by the square of the depth.
    quiet_see_margin = 30, 4..=80;
    /// In quiescence, what a noisy action may gain beyond the material that it wins.
    delta_margin = 178, 40..=400;
    /// There, an even trade gains at most this much.
    even_trade_margin = 87, 20..=300;

    /// The least late-move reduction, in 256ths of a turn.
    lmr_base = 263, 0..=640;
    /// In hundredths, what divides the product of the logarithms of the depth and of the action's number.
    lmr_divisor = 239, 140..=400;
    /// The further reduction at a node that is expected to cut, in 256ths of a turn, as are the next six.
    lmr_at_cut = 355, 0..=640;
    /// What is taken off at a node that has been on a principal variation.
    lmr_at_pv = 366, 0..=640;
    /// What more is taken off at a node of the present principal variation.
    lmr_on_present_pv = 264, 0..=900;
    /// What is taken off for a noisy action.
    lmr_noisy = 183, 0..=512;
    /// What is added where the evaluation has not improved.
    lmr_not_improving = 215, 0..=512;
    /// What is added where the opponent has had many cut-offs.
    lmr_after_cutoffs = 253, 0..=512;
    /// What is added for a quiet action where the table remembers a capture.
    lmr_after_noisy_tt_move = 148, 0..=512;
    /// A reduction of so many turns is lessened if the action turns out to raise the evaluation.
    hindsight_reduction = 3, 1..=6;
    /// Any reduction is increased if it turns out to lower the evaluation by this much.
    hindsight_margin = 60, 20..=250;
    /// By how much a reduced action must beat alpha to be searched a turn deeper than the others.
    deeper_margin = 34, 10..=150;
    /// One that beats it by less than this is searched a turn less deeply.
    shallower_margin = 8, 0..=40;
    /// The history that is worth one turn of reduction.
    history_per_turn = 11_000, 3_000..=24_000;

    /// The least depth for a singular extension.
    singular_depth = 6, 4..=12;
    /// The lead over all other actions that earns it, in sixteenths of a centipawn for each turn of depth.
    singular_margin = 22, 4..=48;
    /// The further lead that earns a second turn.
    doubly_singular = 17, 2..=80;

    /// The history bonus for a cut-off.
    cutoff_per_depth = 540, 100..=900;
    /// Its limit.
    largest_cutoff = 2100, 600..=4000;
    /// A cut-off that beats beta by more than this counts as one turn deeper.
    clear_cutoff = 60, 10..=200;
    /// The percentage of a cut-off's bonus that is taken from the history of each action that was tried in vain.
    blame = 156, 20..=300;
    /// The bonus for a move to which the opponent has found no good answer.
    unanswered_per_depth = 65, 0..=400;
    /// Its limit.
    largest_unanswered = 1500, 200..=3000;
    /// The bonus for each centipawn by which a move has raised the static evaluation.
    rise_per_centipawn = 6, 0..=24;
    /// Its limit.
    largest_rise = 500, 100..=1600;
    /// What the last quiet action that caused a cut-off at this distance from the root adds to its history.
    killer_bonus = 15_000, 0..=50_000;
    /// The same for a safe check where checks gain much, and for a step toward a finish.
    sharp_bonus = 30_000, 0..=80_000;
    /// Such a check counts as safe if it loses no more than this in the exchange.
    sharp_check_margin = 120, 0..=600;
    /// In the order of noisy actions, a centipawn of the victim counts as much as this much history.
    victim_weight = 16, 4..=40;
    /// A noisy action may lose this much in the exchange and still be tried before the quiet ones.
    even_exchange = 22, 0..=200;

    /// In hundredths, how fast the corrections of the static evaluation follow the search's scores.
    correction_rate = 230, 20..=600;

    /// How far the payoff of a pair of sealed choices is doubted, in thousandths of a win.
    sealed_doubt = 4, 1..=200;
    /// The same where the choices have a cost, as bids do.
    priced_doubt = 30, 1..=200;
}
