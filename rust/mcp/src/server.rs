//! Speaks the protocol. Each call runs on a thread of its own, so that its deadline and its
//! cancellation hold whatever that thread is waiting for.

use std::sync::Arc;
use std::time::Duration;

use interesting_base::error::{catch_panic, internal};
use interesting_base::progress::Progress;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
    PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Map, Value, json};
use tokio::time::{self, Instant};

use crate::answer::shortened;
use crate::call::Call;
use crate::error::{Error, Result};
use crate::places::ServerOptions;
use crate::tools::{self, Resources, Tool};

const INSTRUCTIONS: &str = "\
Tools for a Lean 4 project. Test a statement before you try to prove it: a counterexample takes a \
moment, and saves you a proof that cannot work. Give a tool the `module` that you work in, and its \
`text` if that is not saved. No tool edits a file. Only the status `proved` means that Lean's kernel \
has accepted a proof on the standard axioms. Each answer's `next` says what to do.";

/// How often a client that asks for it hears of a call's progress.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// The stack of a call's thread, which is that of a main thread.
const STACK_BYTES: usize = 8 << 20;

struct Server {
    tools: Vec<Tool>,
    resources: Arc<Resources>,
}

impl Server {
    /// The answer of `tool`, or what it has at its deadline.
    async fn answer(
        &self,
        tool: &Tool,
        arguments: Map<String, Value>,
        context: &RequestContext<RoleServer>,
    ) -> Result<Value> {
        let (call, run) = (Arc::new(Call::new(tool.check(&arguments)?)), tool.run);
        let (sender, mut receiver) = tokio::sync::oneshot::channel();
        let (resources, own) = (Arc::clone(&self.resources), Arc::clone(&call));
        let work = move || drop(sender.send(catch_panic(|| run(arguments, &resources, &own))));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(internal)?;

        let started = Instant::now();
        let mut ticks = time::interval_at(started + PROGRESS_INTERVAL, PROGRESS_INTERVAL);
        loop {
            tokio::select! {
                result = &mut receiver => return match result.map_err(internal)? {
                    Ok(answer) => Ok(call.finish(answer)),
                    Err(_) if call.cancelled() => Ok(call.finish_late()),
                    Err(error) => Err(error),
                },
                () = time::sleep_until(call.deadline.into()) => return Ok(call.finish_late()),
                () = context.ct.cancelled() => {
                    call.withdraw();
                    return Ok(call.finish_late());
                }
                _ = ticks.tick() => if let Some(token) = context.meta.get_progress_token() {
                    let seconds = started.elapsed().as_secs_f64();
                    let progress = ProgressNotificationParam::new(token, seconds);
                    // A client that has gone ends the server anyway.
                    let _ = context.peer.notify_progress(progress.with_message(call.activity())).await;
                }
            }
        }
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("interesting", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<ListToolsResult, ErrorData> {
        let tools = self.tools.iter().map(|tool| tool.description.clone());
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.tools.iter().find(|tool| tool.description.name == request.name)
        else {
            return Err(ErrorData::invalid_params(
                format!("unknown tool `{}`", request.name),
                None,
            ));
        };
        let result = match self.answer(tool, request.arguments.unwrap_or_default(), &context).await
        {
            Ok(answer) => CallToolResult::structured(answer),
            Err(error) => {
                CallToolResult::structured_error(json!({ "error": shortened(&error.to_string()) }))
            }
        };
        Ok(result.into())
    }
}

/// Serves one client on the standard input and output, until it leaves.
pub fn serve(options: ServerOptions) -> Result<()> {
    let failed = |error: &dyn std::fmt::Display| Error::Connection(error.to_string());
    let server = Server { tools: tools::all(), resources: Arc::new(Resources::new(options)) };
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(internal)?;
    let outcome = runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(|error| failed(&error)),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(failed(&error)),
        }
    });
    // A read of the standard input cannot be stopped, so it is not waited for.
    runtime.shutdown_background();
    outcome
}
