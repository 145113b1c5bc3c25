//! The `mechanics` table of a definition: every mechanic by name.

use motley_board::Bits;
use motley_mechanics::choices::{bait, compel, retaliate, rota, swallow, swap, swap_enemy, upgrade};
use motley_mechanics::layers::{darts, hide, infect, moved, piles, share, shed, vertices};
use motley_mechanics::markers::{bounce, discs, follow, tokens};
use motley_mechanics::powers::{
    blast, defect, explode, fling, lend, recoil, remove, restrain, ring, two_steps,
};
use motley_mechanics::reserves::{bring_in, gate, hand, revive, spell};
use motley_mechanics::royalty::{ban_checks, count_checks, counting, facing};
use motley_mechanics::settings::{Nothing, PieceTypeList};
use motley_mechanics::transfer::TransferSettings;
use motley_mechanics::turns::{deal, gamble, roll, sequence, set_up, slide, toggle};
use motley_rules::builder::Builder;
use motley_rules::movegen::Mix;
use motley_rules::settings::Fault;
use serde::Deserialize;

/// Declares each mechanic's name, its settings and its constructor. Their hooks run in this order.
macro_rules! mechanics {
    ($($field:ident $name:literal: $settings:ty => $build:path,)*) => {
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        pub(crate) struct Settings {
            $($field: Option<$settings>,)*
            /// Several boards are a rulebook of their own.
            pub(crate) transfer: Option<TransferSettings>,
        }

        impl Settings {
            pub(crate) fn build<B: Bits>(&self, mut builder: Builder<'_, B>) -> Result<Mix<B>, Fault> {
                $(builder.add($name, &self.$field, $build)?;)*
                Ok(builder.finish())
            }

            /// These, and the game's own for each mechanic that these lack.
            pub(crate) fn over(self, game: &Settings) -> Settings {
                Settings { $($field: self.$field.or_else(|| game.$field.clone()),)* transfer: game.transfer.clone() }
            }

            fn names(&self) -> impl Iterator<Item = &'static str> {
                [$(self.$field.as_ref().map(|_| $name),)* self.transfer.as_ref().map(|_| "transfer")].into_iter().flatten()
            }
        }
    };
}

mechanics! {
    deal "deal": deal::Settings => deal::Deal::new,
    set_up "set-up": Vec<set_up::Settings> => set_up::SetUp::new,
    lend "lend": Vec<lend::Settings> => lend::Lend::new,
    two_steps "two-steps": PieceTypeList => two_steps::TwoSteps::new,
    fling "fling": Nothing => fling::Fling::new,
    ring "ring": ring::Settings => ring::Ring::new,
    remove "remove": remove::Settings => remove::Remove::new,
    blast "blast": PieceTypeList => blast::Blast::new,
    explode "explode": explode::Settings => explode::Explode::new,
    recoil "recoil": Nothing => recoil::Recoil::new,
    defect "defect": defect::Settings => defect::Defect::new,
    restrain "restrain": restrain::Settings => restrain::Restrain::new,
    moved "moved": moved::Settings => moved::Moved::new,
    rota "rota": rota::Settings => rota::Rota::new,
    hand "hand": hand::Settings => hand::Hand::new,
    roll "roll": roll::Settings => roll::Roll::new,
    slide "slide": slide::Settings => slide::Slide::new,
    gamble "gamble": gamble::Settings => gamble::Gamble::new,
    sequence "sequence": sequence::Settings => sequence::Sequence::new,
    toggle "toggle": toggle::Settings => toggle::Toggle::new,
    swap "swap": swap::Settings => swap::Swap::new,
    swap_enemy "swap-enemy": swap_enemy::Settings => swap_enemy::SwapEnemy::new,
    upgrade "upgrade": upgrade::Settings => upgrade::Upgrade::new,
    revive "revive": revive::Settings => revive::Revive::new,
    gate "gate": PieceTypeList => gate::Gate::new,
    bring_in "bring-in": bring_in::Settings => bring_in::BringIn::new,
    spell "spell": spell::Settings => spell::Spell::new,
    follow "follow": follow::Settings => follow::Follow::new,
    bounce "bounce": bounce::Settings => bounce::Bounce::new,
    tokens "tokens": tokens::Settings => tokens::Tokens::new,
    discs "discs": Nothing => discs::Discs::new,
    vertices "vertices": Nothing => vertices::Vertices::new,
    hide "hide": Nothing => hide::Hide::new,
    infect "infect": infect::Settings => infect::Infect::new,
    share "share": share::Settings => share::Share::new,
    darts "darts": darts::Settings => darts::Darts::new,
    shed "shed": shed::Settings => shed::Shed::new,
    carry "carry": Nothing => piles::Carry::new,
    cover "cover": piles::CoverSettings => piles::Cover::new,
    compel "compel": compel::Settings => compel::Compel::new,
    swallow "swallow": swallow::Settings => swallow::Swallow::new,
    retaliate "retaliate": Nothing => retaliate::Retaliate::new,
    facing_kings "facing-kings": Nothing => facing::Facing::new,
    ban_checks "ban-checks": ban_checks::Settings => ban_checks::BanChecks::new,
    count_checks "count-checks": count_checks::Settings => count_checks::CountChecks::new,
    counting "counting": counting::Settings => counting::Counting::new,
    bait "bait": bait::Settings => bait::Bait::new,
}

/// The mechanics after whose moves the board is what the two squares say.
const PLAIN: [&str; 10] = [
    "facing-kings",
    "ban-checks",
    "deal",
    "lend",
    "retaliate",
    "restrain",
    "moved",
    "rota",
    "compel",
    "swallow",
];
/// Those that an interface can follow if it knows the game.
const ONE_WORD: [&str; 6] = ["explode", "recoil", "defect", "gate", "count-checks", "counting"];

impl Settings {
    /// Whether they leave every turn one piece's move from square to square, once the array has been dealt.
    pub(crate) fn has_plain_turns(&self) -> bool {
        self.names().all(|name| PLAIN.contains(&name))
    }

    /// Whether they leave every turn one word of the notation that interfaces have for the established games.
    pub(crate) fn has_one_word_turns(&self) -> bool {
        let has_pocket = self.hand.as_ref().is_some_and(hand::Settings::is_pocket);
        self.names()
            .all(|name| PLAIN.contains(&name) || ONE_WORD.contains(&name) || name == "hand" && has_pocket)
    }

    /// See [`lend::Settings::unsettles`].
    pub(crate) fn unsettle(&self, letter: &str, is_pawn: bool) -> bool {
        self.lend.iter().flatten().any(|rule| rule.unsettles(letter, is_pawn))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.names().any(|other| other == name)
    }

    /// Whether there is any but `transfer`.
    pub(crate) fn has_hooks(&self) -> bool {
        self.names().any(|name| name != "transfer")
    }

    /// Has some piece types remember that they have moved, so that they lose their first moves.
    pub(crate) fn remember_first_moves(&mut self, piece_types: String) -> Result<(), Fault> {
        match self.moved.replace(moved::Settings::for_first_moves(piece_types)) {
            Some(_) => Err(Fault::new(
                "mechanics.moved",
                "this cannot work with a piece that has first moves, for which it is needed",
            )),
            None => Ok(()),
        }
    }

    /// Whether they do nothing once the array has been dealt.
    pub(crate) fn only_deal(&self) -> bool {
        self.names().all(|name| name == "deal")
    }
}
