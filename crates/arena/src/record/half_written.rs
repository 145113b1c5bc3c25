//! Tells the start of a game that the arena was writing when it was cut off from anything that a person has typed.

use motley_record::tag;

use super::pgn::{BOOK, MATCH_TAG};
use crate::Match;

/// Whether `bytes` are the first part of a game of this match, exactly as the arena writes one.
pub(super) fn is_half_written(bytes: &[u8], plan: &Match) -> bool {
    // A power cut can leave zeros in the place of the last bytes, and a cut can fall within a character.
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()).trim_end_matches('\0');
    let is_all_text = bytes[text.len()..].iter().filter(|&&byte| byte != 0).count() < char::MAX.len_utf8();
    let text = text.replace("\r\n", "\n");
    let (tags, moves) = text.split_once("\n\n").unwrap_or((&text, ""));
    let first_tags = format!("{}\n{}\n", tag("Event", &plan.event), tag("Site", &plan.site));
    let is_of_the_match = tags.contains(&tag(MATCH_TAG, &plan.identity()))
        || moves.is_empty() && (first_tags.starts_with(tags) || tags.starts_with(&first_tags));
    is_all_text && is_of_the_match && tags.lines().all(|line| line.starts_with('[')) && are_unedited(moves)
}

/// Whether moves have only the arena's own comments, and nothing has been added after the last of those.
fn are_unedited(moves: &str) -> bool {
    let mut parts = moves.split('{');
    let are_moves =
        |text: &str| !text.contains(['(', ')', ';', '[', '$', '!', '?', '}']) && !text.contains("\n\n");
    are_moves(parts.next().unwrap_or_default())
        && parts.all(|part| {
            let (comment, after) = part.split_once('}').unwrap_or((part, ""));
            let is_remark =
                BOOK.starts_with(comment) || comment.chars().all(|c| "+-M0123456789./ s".contains(c));
            let is_verdict = ["White ", "Black ", "Draw "]
                .iter()
                .any(|it| it.starts_with(comment) || comment.starts_with(it));
            // The verdict shares the last line with the result.
            are_moves(after) && (is_remark || is_verdict && !part.contains('\n'))
        })
}
