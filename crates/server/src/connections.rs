//! Accepts connections until the server is told to stop, and drops those that do nothing.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpSocket},
    sync::Semaphore,
    time::{sleep, timeout},
};
use tokio_io_timeout::TimeoutStream;

/// Room for a whole study's participants to arrive at once.
const BACKLOG: u32 = 4096;
const MAX_CONNECTIONS: u64 = 8192;
/// Open files that are kept for the database and the rest.
const SPARE_FILES: u64 = 64;
/// For a request's headers, counted from the connection's start or its last answer.
const IDLE: Duration = Duration::from_secs(10);
/// For a client to take any more of an answer.
const STALLED: Duration = Duration::from_secs(30);
/// For requests that are under way when the server stops.
const GRACE: Duration = Duration::from_secs(3);
const AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

pub fn listen(bind: SocketAddr) -> io::Result<TcpListener> {
    let socket = if bind.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(bind)?;
    socket.listen(BACKLOG)
}

pub async fn serve(listener: TcpListener, app: Router, stop: impl Future<Output = ()>) {
    let files = rlimit::increase_nofile_limit(MAX_CONNECTIONS + SPARE_FILES).unwrap_or(u64::MAX);
    let room = files.saturating_sub(SPARE_FILES).clamp(1, MAX_CONNECTIONS);
    let (room, open) = (Arc::new(Semaphore::new(room as usize)), GracefulShutdown::new());
    let accept = async {
        while let Ok(permit) = room.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                sleep(AFTER_FAILED_ACCEPT).await;
                continue;
            };
            let mut stream = TimeoutStream::new(stream);
            stream.set_write_timeout(Some(STALLED));
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(IDLE)
                .serve_connection(
                    TokioIo::new(Box::pin(stream)),
                    TowerToHyperService::new(app.clone()),
                );
            let connection = open.watch(connection);
            tokio::spawn(async move {
                _ = connection.await;
                drop(permit);
            });
        }
    };
    tokio::select! { () = accept => {}, () = stop => {} }
    drop(listener);
    _ = timeout(GRACE, open.shutdown()).await;
}

/// Ends at Ctrl-C or a request to terminate. It listens from this call on.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
