//! The ways in which a command can fail.

/// Why a command did not succeed. It displays as one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The options make no sense together, which is exit status 2.
    #[error("{0}")]
    Usage(String),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] zedex_tools::Error),
    /// The machine ran, but not to the end that was asked for.
    #[error("{0}")]
    Unmet(String),
}
