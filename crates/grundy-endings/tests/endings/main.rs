//! Each ending against brute force on the whole product game.

mod brute;
mod draws;
mod every;
mod games;
mod misere;
mod quotient;
