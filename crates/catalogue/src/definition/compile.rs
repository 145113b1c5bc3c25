//! Compiles a whole definition, and picks the fastest rulebook that can play it.

use motley_board::{Bits, Grid, Huge, Narrow, Piece, PieceType, PieceTypes, Square, Wide};
use motley_game::{About, Assumptions, Checks, Look, PieceTypeInfo, Profile, Symbol, Variant};
use motley_rules::builder::Builder;
use motley_rules::fen::read_placement;
use motley_rules::masks::{Deadness, Masks, Royalty};
use motley_rules::movegen::{Mix, Mixed};
use motley_rules::rulebook::{Plain, Rulebook};
use motley_rules::session::Rules;
use motley_rules::traits::Traits;
use toml::Table;

use super::{Context, Definition, Fault, PieceSettings, Set, boards, masks, secrets, typed};

/// The tables of a board of 256 squares pass through the stack as they are built, and a usual one is too small for them.
const HUGE_STACK: usize = 32 << 20;

const MOST_VALUE: i16 = 3000;
/// The page has each of these, and XBoard something like it.
const PICTURES: &str = "pawn knight bishop rook queen king man amazon cardinal chancellor camel elephant cannon spear flag \
    mask shield star diamond cross";

/// Which bitboards a game is played on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Narrow,
    Wide,
    Huge,
}

pub(crate) fn compile(about: About, rules: &Table) -> Result<Variant, Fault> {
    let mut definition: Definition = typed(rules.clone())?;
    // A pawn never comes back to where it started, so there the square says enough.
    let returners =
        definition.pieces.iter().filter(|(_, settings)| !settings.pawn && settings.moves.contains('i'));
    let returners: String = returners.map(|(letter, _)| letter.as_str()).collect();
    if !returners.is_empty() {
        definition.mechanics.remember_first_moves(returners)?;
    }
    let definition = &definition;
    let (size, grid) = grid(definition)?;
    let (piece_settings, piece_types): (Vec<&PieceSettings>, Vec<PieceTypeInfo>) =
        piece_types(definition)?.into_iter().unzip();
    let source = Source {
        about,
        definition,
        context: &Context { grid, infos: &piece_types },
        piece_settings: &piece_settings,
    };
    // WebAssembly has no threads, and the size of its one stack is set when it is linked.
    if size != Size::Huge || cfg!(target_family = "wasm") {
        return choose_rulebook(source, size);
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(HUGE_STACK)
            .spawn_scoped(scope, || choose_rulebook(source, size));
        thread
            .map_err(|error| Fault::new("board", error))?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn choose_rulebook(source: Source<'_>, size: Size) -> Result<Variant, Fault> {
    let definition = source.definition;
    match (&definition.secrets, &definition.mechanics.transfer, size) {
        (Some(settings), ..) => secrets::compile(settings, source, size).map_err(|fault| match &*fault.key {
            "" => fault.under("secrets"),
            _ => fault,
        }),
        (None, Some(settings), Size::Narrow) => boards::compile::<Narrow>(settings, source),
        (None, Some(settings), Size::Wide) if settings.boards <= 2 => {
            boards::compile::<Wide>(settings, source)
        }
        (None, Some(_), _) => Err(Fault::new(
            "mechanics.transfer",
            "three boards can be at most 8x8, and two at most 12x10, with at most 16 piece types",
        )),
        (None, None, Size::Narrow) => one_board::<Narrow>(source),
        (None, None, Size::Wide) => one_board::<Wide>(source),
        (None, None, Size::Huge) => {
            let (masks, mix, profile) = parts::<Huge>(source)?;
            finish(Mixed { masks, mix }, profile, &definition.start)
        }
    }
}

/// A definition with what has been read from it so far.
#[derive(Clone)]
pub(super) struct Source<'a> {
    pub(super) about: About,
    pub(super) definition: &'a Definition,
    pub(super) context: &'a Context<'a>,
    /// In the order of their piece types.
    pub(super) piece_settings: &'a [&'a PieceSettings],
}

impl Source<'_> {
    /// The pieces of the starting position, on all boards.
    pub(super) fn start(&self) -> Result<Vec<(Square, Piece)>, Fault> {
        let boards = self.definition.start.split([' ', '[']).next().unwrap_or_default().split('|');
        let placed = boards.map(|board| read_placement(self.context.grid, self.context.infos, board));
        Ok(placed.collect::<Result<Vec<_>, _>>().map_err(|error| Fault::new("start", error))?.concat())
    }
}

fn one_board<B: Bits>(source: Source<'_>) -> Result<Variant, Fault> {
    let start = &source.definition.start;
    let (masks, mix, profile) = parts::<B>(source)?;
    match mix.mechanics.is_empty() && masks.suit_the_generator() {
        true if masks.are_plain() => finish(Plain::<B, true>(masks), profile, start),
        true => finish(Plain::<B, false>(masks), profile, start),
        false => finish(Mixed { masks, mix }, profile, start),
    }
}

pub(super) fn parts<B: Bits>(source: Source<'_>) -> Result<(Masks<B>, Mix<B>, Profile), Fault> {
    let start = source.start()?;
    let Source { about, definition, context, piece_settings } = source;
    let mut masks = masks::compile::<B>(definition, context, piece_settings, &start)?;
    let mix = definition.mechanics.build(Builder::new(context, &masks, &start))?;
    let deadness = match definition.dead_material {
        Deadness::Mateless => Deadness::provable(&masks, mix.traits),
        _ if mix.traits.contains(Traits::ARMS_KINGS) => Deadness::Never,
        declared => declared,
    };
    masks::adapt(&mut masks, context, piece_settings, mix.traits, deadness);
    let boards = definition.mechanics.transfer.as_ref().map_or(1, |transfer| transfer.boards);
    let assumptions = Assumptions {
        null_move_is_sound: !masks.endings.reward_having_no_action(),
        see_is_sound: !masks.has_limits && masks.pieces.iter().all(|piece| !piece.crowns),
        mate_needs_force: deadness == Deadness::Mateless
            && !masks.has_goal()
            && !masks.has_limits
            && mix.features.is_empty(),
        quiet_gains_little: !masks.endings.reward_rows(),
        checks: Checks::Ordinary,
        captures_are_final: true,
        may_stand_pat: true,
        finish_needs_answer: masks.endings.finish_needs_answer(),
        turns_are_short: true,
    };
    let only_sets_up = mix.mechanics.len() == 1 && mix.traits - Traits::UNANIMOUS == Traits::SETS_UP;
    let profile = Profile {
        about,
        grid: context.grid,
        boards,
        piece_types: masks.piece_types.clone(),
        assumptions: mix.traits.weaken(assumptions),
        has_mechanics: boards > 1 || !mix.mechanics.is_empty(),
        has_fixed_powers: boards == 1 && (mix.mechanics.is_empty() || only_sets_up),
        move_limit: masks.draws.quiet_turns,
        is_conventional: definition.is_conventional(),
        rewards_losses: masks.endings.reward_losses(),
        has_plain_turns: definition.has_plain_turns(),
        has_one_word_turns: definition.has_one_word_turns(),
        has_one_action_turns: definition.has_one_action_turns(),
        has_riders: mix.traits.contains(Traits::RIDES),
        has_spellings_in_two_parts: definition.mechanics.has("wall"),
        walls: context.grid.squares().filter(|&square| !masks.squares.contains(square)).collect(),
        look: match definition.look {
            Set::Figures => Look::Figures,
            Set::Wedges => Look::Wedges,
            Set::Discs => Look::Discs,
        },
        features: mix.features.clone(),
        kings: masks.royal,
        kings_come_and_go: mix.traits.contains(Traits::CROWNS)
            || masks.pieces.iter().any(|piece| piece.crowns),
        castling: masks.castling,
    };
    Ok((masks, mix, profile))
}

pub(super) fn finish(book: impl Rulebook, profile: Profile, start: &str) -> Result<Variant, Fault> {
    Rules::variant(book, profile, start).map_err(|error| Fault::new("start", error))
}

/// The board, on the smallest bitboards that hold it and its piece types.
fn grid(definition: &Definition) -> Result<(Size, Grid), Fault> {
    fn fit<B: Bits>(files: i32, ranks: i32, piece_types: usize) -> Option<Grid> {
        Grid::new::<B>(files, ranks).filter(|_| piece_types <= B::PIECE_TYPES)
    }
    let read = || {
        let (files, ranks) = definition.board.split_once(['x', 'X', '×'])?;
        let (files, ranks) =
            (files.trim().parse().ok()?, ranks.trim().parse().ok().filter(|&ranks| ranks >= 2)?);
        let piece_types = definition.pieces.len();
        // Each size of board under each wrapper would take long to build, so the wrappers of secrets skip the middle
        // one.
        let wide = fit::<Wide>(files, ranks, piece_types)
            .filter(|_| !definition.secrets.as_ref().is_some_and(secrets::Settings::wraps));
        let sizes = [
            (Size::Narrow, fit::<Narrow>(files, ranks, piece_types)),
            (Size::Wide, wide),
            (Size::Huge, Grid::new::<Huge>(files, ranks)),
        ];
        sizes.into_iter().find_map(|(size, grid)| Some((size, grid?)))
    };
    read().ok_or_else(|| {
        Fault::new("board", format!("a board is FILESxRANKS, from 1x2 to {}x{}", Huge::FILES, Huge::RANKS))
    })
}

fn picture(name: &str) -> Result<&'static str, Fault> {
    let found = PICTURES.split(' ').find(|picture| picture.eq_ignore_ascii_case(name));
    found.ok_or_else(|| Fault::new("picture", format!("the pictures are: {PICTURES}")))
}

/// The pieces in the order of their piece types: pawns first and kings last.
pub(super) fn piece_types(definition: &Definition) -> Result<Vec<(&PieceSettings, PieceTypeInfo)>, Fault> {
    if !(1..=PieceType::LIMIT).contains(&definition.pieces.len()) {
        return Err(Fault::new("pieces", format!("a game has from 1 to {} piece types", PieceType::LIMIT)));
    }
    let mut piece_types = Vec::new();
    for (key, settings) in &definition.pieces {
        let capital = |letter: Option<char>, is_fit: fn(&char) -> bool, place: &str| {
            let letter = letter.filter(is_fit).map(|letter| letter.to_ascii_uppercase());
            letter.ok_or_else(|| {
                Fault::new(
                    format!("pieces.{key}{place}"),
                    "this should be one letter from A to Z, which for a piece may follow a +",
                )
            })
        };
        let bare = key.strip_prefix('+');
        let letter = capital(bare.unwrap_or(key).parse().ok(), char::is_ascii_alphabetic, "")?;
        let symbol = Symbol { has_plus: bare.is_some(), letter };
        // A digit could be taken for a part of a square's name, except where only placements and changes use it.
        let is_spelling = if definition.secrets.is_some() {
            char::is_ascii_alphanumeric
        } else {
            char::is_ascii_alphabetic
        };
        if settings.value.is_some_and(|value| !(-MOST_VALUE..=MOST_VALUE).contains(&value)) {
            return Err(Fault::new(
                format!("pieces.{key}.value"),
                format!("a value is at most {MOST_VALUE} centipawns"),
            ));
        }
        let vital = &definition.goal.capture;
        let info = PieceTypeInfo {
            letter: symbol,
            spelled: match settings.spelled {
                None if symbol.has_plus => '+',
                spelled => capital(spelled.or(Some(letter)), is_spelling, ".spelled")?,
            },
            name: settings.name.clone().unwrap_or_else(|| format!("piece {symbol}")),
            glyph: settings.glyph.chars().take(2).collect(),
            picture: settings
                .picture
                .as_deref()
                .map(|name| picture(name).map_err(|it| it.under(&format!("pieces.{key}"))))
                .transpose()?,
            value: settings.value.map(i32::from),
            moves: settings.moves.clone(),
            synonym: settings.synonym.map(|letter| letter.to_ascii_uppercase().into()),
            pawn: settings.pawn,
            en_passant: settings.en_passant,
            royal: settings.royal,
            priceless: settings.royal
                && (definition.check.0.0 != [Royalty::None; 2] || vital.eq_ignore_ascii_case(key)),
            vital: false,
            prey: PieceTypes::ALL,
        };
        piece_types.push((settings, info));
    }
    piece_types.sort_by_key(|(settings, _)| (!settings.pawn, settings.royal));
    Ok(piece_types)
}
