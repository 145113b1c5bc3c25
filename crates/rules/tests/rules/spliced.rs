//! Spliced, whose rules chance draws.
