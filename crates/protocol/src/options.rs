//! The options that both protocols offer.

use motley_game::shortened;
use motley_search::{FULL_SKILL, MAX_HASH_MB, MAX_THREADS, Parameter, RATINGS};

/// An option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Knob {
    Hash,
    ClearHash,
    Threads,
    MultiPv,
    Ponder,
    MoveOverhead,
    Chess960,
    Variant,
    Game,
    Seed,
    SilentRolls,
    VariantPath,
    EvalFile,
    EndgamePath,
    Skill,
    LimitStrength,
    Rating,
    ShowChances,
    /// One of [`Parameter::offered`], by its index.
    Parameter(usize),
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Range {
    Button,
    /// True or false, and at first false.
    Check,
    Spin {
        default: u64,
        min: u64,
        max: u64,
    },
    /// The name of a game.
    Games,
    /// The path of a file, or nothing.
    File,
    /// The path of a folder, or nothing.
    Folder,
}

pub(crate) const LARGEST_SEED: u64 = i32::MAX as u64;
pub(crate) const DEFAULT_HASH_MB: u64 = 16;
pub(crate) const DEFAULT_OVERHEAD_MS: u64 = 10;
pub(crate) const DEFAULT_RATING: u32 = 1500;

const KNOBS: [(Knob, &str, Range); 18] = [
    (Knob::Hash, "Hash", Range::Spin { default: DEFAULT_HASH_MB, min: 1, max: MAX_HASH_MB as u64 }),
    (Knob::ClearHash, "Clear Hash", Range::Button),
    (Knob::Threads, "Threads", Range::Spin { default: 1, min: 1, max: MAX_THREADS as u64 }),
    (Knob::MultiPv, "MultiPV", Range::Spin { default: 1, min: 1, max: 500 }),
    (Knob::Ponder, "Ponder", Range::Check),
    (Knob::MoveOverhead, "Move Overhead", Range::Spin { default: DEFAULT_OVERHEAD_MS, min: 0, max: 5000 }),
    (Knob::Chess960, "UCI_Chess960", Range::Check),
    (Knob::Variant, "UCI_Variant", Range::Games),
    (Knob::Game, "Game", Range::Games),
    (Knob::Seed, "Seed", Range::Spin { default: 0, min: 0, max: LARGEST_SEED }),
    (Knob::SilentRolls, "Silent Rolls", Range::Check),
    (Knob::VariantPath, "VariantPath", Range::File),
    (Knob::EvalFile, "EvalFile", Range::File),
    (Knob::EndgamePath, "EndgamePath", Range::Folder),
    (Knob::Skill, "Skill Level", Range::Spin { default: FULL_SKILL as u64, min: 0, max: FULL_SKILL as u64 }),
    (Knob::LimitStrength, "UCI_LimitStrength", Range::Check),
    (
        Knob::Rating,
        "UCI_Elo",
        Range::Spin {
            default: DEFAULT_RATING as u64,
            min: *RATINGS.start() as u64,
            max: *RATINGS.end() as u64,
        },
    ),
    (Knob::ShowChances, "UCI_ShowWDL", Range::Check),
];

/// Each option, with its name.
pub(crate) fn all() -> impl Iterator<Item = (Knob, &'static str, Range)> {
    let parameters = Parameter::offered().iter().enumerate().map(|(index, parameter)| {
        let [default, min, max] = [parameter.default, parameter.min, parameter.max].map(|it| it as u64);
        (Knob::Parameter(index), parameter.name, Range::Spin { default, min, max })
    });
    KNOBS.into_iter().chain(parameters)
}

/// Finds an option by its name in any letter case, and reads `value` if it is a number or a truth value.
pub(crate) fn read(name: &str, value: &str) -> Result<(Knob, u64), String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let found = all().find(|(_, known, _)| known.eq_ignore_ascii_case(&name));
    let (knob, name, range) = found.ok_or_else(|| format!("there is no option '{}'", shortened(&name)))?;
    let refusal = |expected: &str| format!("{name} must be {expected}, not '{}'", shortened(value));
    let number = match range {
        Range::Button | Range::Games | Range::File | Range::Folder => 0,
        Range::Check => match value.to_ascii_lowercase().as_str() {
            "true" | "1" => 1,
            "false" | "0" => 0,
            _ => return Err(refusal("true or false")),
        },
        Range::Spin { min, max, .. } => {
            let number = value.parse().ok().filter(|number| (min..=max).contains(number));
            number.ok_or_else(|| refusal(&format!("a number from {min} to {max}")))?
        }
    };
    Ok((knob, number))
}
