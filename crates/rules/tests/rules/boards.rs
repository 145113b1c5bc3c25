//! Games on several boards.
