//! Running, stepping and jumping.

use life_core::Int;

use super::App;
use super::dialog::Purpose;
use crate::keymap::Time;
use crate::sim::{Command, Move, Playback, Speed};

impl App {
    pub(super) fn on_time(&mut self, action: Time) {
        match action {
            Time::RunOrPause => self.set_running(!self.running),
            Time::Run => self.set_running(true),
            Time::Pause => self.set_running(false),
            Time::RunUntilSettled => self.run_until_settled(),
            Time::Step => self.move_in_time(Move::Step(Int::from(1))),
            Time::BigStep => self.move_in_time(Move::Step(self.speed.big_step())),
            Time::Back => self.move_in_time(Move::Step(Int::from(-1))),
            Time::BigBack => self.move_in_time(Move::Step(-self.speed.big_step())),
            Time::Faster => self.set_speed(self.speed.faster()),
            Time::Slower => self.set_speed(self.speed.slower()),
            Time::GoTo => self.prompt(Purpose::Generation),
            Time::Reset => self.move_in_time(Move::Reset),
            Time::Rewind => self.move_in_time(Move::Rewind),
        }
    }

    pub(super) fn set_running(&mut self, running: bool) {
        if running != self.running {
            self.running = running;
            self.command(Command::Playback(if running { Playback::Run } else { Playback::Pause }));
        }
        if let Some(speed) = self.usual_speed.take_if(|_| !running) {
            self.set_speed(speed);
        }
    }

    /// Runs fast, and stops at that generation.
    pub(super) fn run_to(&mut self, goal: Int) {
        self.usual_speed.get_or_insert(self.speed);
        self.speed = Speed::covering(&(&goal - &self.frame.generation));
        self.running = true;
        self.command(Command::Playback(Playback::RunTo(goal, self.speed)));
    }

    pub(super) fn pause_and(&mut self, command: Command) {
        self.set_running(false);
        self.command(command);
    }

    pub(super) fn move_in_time(&mut self, chosen: Move) {
        self.in_flight.note_move();
        self.pause_and(Command::Move(chosen));
    }

    /// Ends the run, and any jump.
    pub(super) fn halt(&mut self) {
        self.pause_and(Command::Cancel);
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.command(Command::Playback(Playback::SetSpeed(speed)));
    }
}
