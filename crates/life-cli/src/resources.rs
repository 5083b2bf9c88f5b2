//! The flags that say what a job may use: an engine, threads and memory.

use life_core::{Engine, Options};
use life_io::system::{self, parse_size};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct ResourceArgs {
    /// The algorithm; results never depend on it
    #[arg(long, default_value = "auto", ignore_case = true)]
    engine: EngineName,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct MachineArgs {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<u16>,

    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Debug, clap::Args)]
pub struct MemoryArgs {
    /// The most memory to use, like 512MiB or 4GiB [default: half of what the system allows]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Resources")]
    memory: Option<u64>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum EngineName {
    Auto,
    Tiles,
    Hashlife,
}

impl ResourceArgs {
    pub fn options(&self) -> Options {
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
        };
        Options { engine, ..self.machine.options() }
    }
}

impl MachineArgs {
    pub fn options(&self) -> Options {
        system::options(self.memory.memory, self.threads.map(usize::from))
    }
}

impl MemoryArgs {
    pub fn options(&self) -> Options {
        system::options(self.memory, None)
    }
}
