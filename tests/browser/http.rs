//! A server of ours on a free port, and just enough of an HTTP client to talk to it and to WebDriver.

use crate::common::DYAD;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Only a broken test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A program that listens on loopback until it is dropped.
pub struct Server {
    child: Child,
    pub port: u16,
}

impl Server {
    pub fn dyad() -> Server {
        Server::dyad_with(&["--port", "0"])
    }

    pub fn dyad_with(flags: &[&str]) -> Server {
        Server::start(Command::new(DYAD).arg("serve").args(flags), "http://127.0.0.1:")
    }

    /// Starts a stopped `dyad serve` again, on the same port.
    pub fn restart(&mut self) {
        *self = Server::dyad_with(&["--port", &self.port.to_string()]);
    }

    /// The port is what follows `lead` in the program's output.
    pub fn start(command: &mut Command, lead: &str) -> Server {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port = lines.find_map(|line| line.split_once(lead)?.1.trim_end_matches(['/', '.']).parse().ok());
        std::thread::spawn(move || lines.for_each(drop));
        Server { child, port: port.expect("the program names its port") }
    }

    pub fn stop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Sends a request as it stands, and returns the status and the rest of the answer.
    pub fn open(&self, request: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let (mut answer, mut line) = (BufReader::new(stream), String::new());
        answer.read_line(&mut line).unwrap();
        (line[9..12].parse().unwrap(), answer)
    }

    pub fn request(&self, method: &str, path: &str, body: &str) -> String {
        let (port, length) = (self.port, body.len());
        format!(
            "{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n\
             Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        )
    }

    /// The status and the body, with the sizes of its chunks if it comes in some.
    pub fn ask(&self, method: &str, path: &str, body: &str) -> (u16, String) {
        let (status, mut answer) = self.open(&self.request(method, path, body));
        let headers = answer.by_ref().lines().map(|line| line.unwrap().to_lowercase());
        let headers: Vec<_> = headers.take_while(|line| !line.is_empty()).collect();
        let length =
            headers.iter().find_map(|line| line.strip_prefix("content-length:")?.trim().parse().ok());
        (status, std::io::read_to_string(answer.take(length.unwrap_or(u64::MAX))).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}
