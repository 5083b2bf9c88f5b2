//! The solver against brute force, and on problems whose answers are known.

mod brute_force;
mod problems;
