//! The `kryverify` command: files, threads and printing around the library.

mod closed_output;
mod input;
mod lines;
mod output;
mod problem;
mod progress;
mod run;

mod attestation;
mod canon;
mod packet;
mod signed;

use clap::Parser;
use output::Escaped;
use problem::Fatal;
use std::io::Write;
use std::process::ExitCode;

/// Verifies receipts from AI agents and notaries, offline.
#[derive(Parser)]
#[command(
    name = "kryverify",
    version,
    after_help = "Exit status: 0 if everything is VALID; 1 for INVALID or PARSE_ERROR; \
                  2 for NOT_CHECKED, an unreadable file or wrong usage."
)]
enum Command {
    Attestation(attestation::Args),
    Pdr(signed::pdr::Args),
    Nep413(signed::nep413::Args),
    Merkle(signed::merkle::Args),
    Receipt(signed::receipt::Args),
    Webhook(signed::webhook::Args),
    Packet(packet::Args),
    Canon(canon::Args),
}

fn main() -> ExitCode {
    let command = Command::parse();
    if closed_output::was_closed() {
        complain("cannot write the output: standard output is closed");
        return ExitCode::from(output::Status::NotChecked as u8);
    }
    let status = match command {
        Command::Attestation(args) => args.run().or_else(|fatal| args.inputs.refuse_all(fatal)),
        Command::Pdr(args) => args.run().or_else(|fatal| args.inputs.refuse_all(fatal)),
        Command::Nep413(args) => args.run().or_else(|fatal| args.inputs.refuse_all(fatal)),
        Command::Merkle(args) => args.run(),
        Command::Receipt(args) => args.run().or_else(|fatal| args.inputs.refuse_all(fatal)),
        Command::Webhook(args) => args.run(),
        Command::Packet(args) => args.run(),
        Command::Canon(args) => args.run(),
    };
    let status = status.unwrap_or_else(|fatal| {
        match fatal {
            Fatal::Shared(problem) => complain(problem),
            Fatal::Message(message) => complain(message),
            Fatal::ClosedPipe => {}
        }
        output::Status::NotChecked
    });
    ExitCode::from(status as u8)
}

/// Prints to standard error, if that is still open.
fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "kryverify: {}", Escaped(message));
}
