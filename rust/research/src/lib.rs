//! The tools beyond scoring and suggesting, which only the command line offers: growing a library
//! ([`discover`]), relating papers and informal conjectures to one ([`ground`], [`hardness`]), and
//! training and measuring the model ([`dataset`], [`evaluation`]).

pub mod dataset;
pub mod discover;
pub mod error;
pub mod evaluation;
pub mod ground;
pub mod hardness;
