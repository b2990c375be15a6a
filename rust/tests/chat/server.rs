//! An HTTP server that follows a script, and records what it was sent.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use interesting_llm::chat::Client;
use serde_json::{Value, json};

/// A scripted response that makes the server keep the connection open and send nothing.
pub const SILENCE: &str = "silence";

#[derive(Clone)]
pub struct Request {
    pub head: String,
    pub body: Value,
}

impl Request {
    pub fn prompt(&self) -> &str {
        self.body["messages"][0]["content"].as_str().unwrap()
    }
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// Starts a server. `script` computes each raw response from the request and its index.
    pub fn new(script: impl Fn(usize, &Request) -> String + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let server = Self { url, requests: Arc::default() };
        let (requests, script) = (server.requests.clone(), Arc::new(script));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (requests, script) = (requests.clone(), script.clone());
                thread::spawn(move || {
                    let request = read(&stream);
                    let mut all = requests.lock().unwrap();
                    let number = all.len();
                    all.push(request.clone());
                    drop(all);
                    let _ = match script(number, &request).as_str() {
                        SILENCE => stream.read(&mut [0]).map(drop),
                        response => stream.write_all(response.as_bytes()),
                    };
                });
            }
        });
        server
    }

    /// Starts a server that sends `responses` in order, and then repeats the last.
    pub fn giving(responses: &[&str]) -> Self {
        let responses: Vec<_> = responses.iter().map(ToString::to_string).collect();
        Self::new(move |number, _| responses[number.min(responses.len() - 1)].clone())
    }

    pub fn saying(text: &str) -> Self {
        Self::giving(&[&said(text)])
    }

    pub fn client(&self) -> Client {
        self.client_with(&[])
    }

    pub fn client_with(&self, variables: &[(&str, &str)]) -> Client {
        super::client_at(&self.url, variables)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn read(stream: &TcpStream) -> Request {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    Request { head, body: serde_json::from_slice(&body).unwrap_or_default() }
}

pub fn http(status: u16, headers: &[&str], body: &str) -> String {
    let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
    let length = body.len();
    format!(
        "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
    )
}

pub fn refused(status: u16, message: &str) -> String {
    http(status, &[], &json!({ "error": { "message": message } }).to_string())
}

pub fn completion(content: impl Into<Value>, finish_reason: &str) -> String {
    let choice =
        json!({ "message": { "content": content.into() }, "finish_reason": finish_reason });
    let usage = json!({ "prompt_tokens": 100, "completion_tokens": 10 });
    http(200, &[], &json!({ "choices": [choice], "usage": usage }).to_string())
}

pub fn said(text: &str) -> String {
    completion(text, "stop")
}
