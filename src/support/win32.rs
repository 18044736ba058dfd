//! The few Windows calls that neither the standard library nor `win32job` wraps. All our `unsafe` is here.
//!
//! Why it is sound: every handle passed in is borrowed, so it stays open during the call. Every handle that
//! comes back is checked, and at once becomes an `OwnedHandle`. Every pointer is null where Windows allows
//! that, or points to a local variable of the type that Windows writes, and Windows keeps none of them.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::ptr::null_mut;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, NTSTATUS};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{
    GetProcessTimes, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
    WaitForSingleObject,
};

// The documented way is to list every thread of the system, which takes longer than most graded programs run.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Starts a process that was created suspended.
pub fn resume(process: BorrowedHandle) -> io::Result<()> {
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("the process could not be started (status {status:#X})"))),
    }
}

/// A handle for measuring a process and waiting for it, unless it is gone.
pub fn open_process(id: u32) -> Option<OwnedHandle> {
    let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
    // SAFETY: it takes only numbers. A handle that it returns is new, so nobody else closes it.
    unsafe {
        let handle = OpenProcess(rights, 0, id);
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

/// The time that a process has run, in user and in kernel mode.
pub fn cpu_time(process: BorrowedHandle) -> Duration {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and each of the others is a `FILETIME`. If the call fails, they stay 0.
    unsafe { GetProcessTimes(process.as_raw_handle(), &mut created, &mut ended, &mut kernel, &mut user) };
    let nanoseconds =
        |time: FILETIME| 100 * (u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime));
    Duration::from_nanos(nanoseconds(kernel) + nanoseconds(user))
}

pub fn wait_for_end(process: BorrowedHandle, patience: Duration) {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), patience.as_millis() as u32) };
}

/// Keeps Windows from showing a dialog when a process that we start crashes or lacks a DLL.
/// The process would stay until someone clicks, and so get a TLE.
pub fn suppress_crash_dialogs() {
    // SAFETY: it takes only a number.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// How many bytes wait in a pipe. It fails on anything else, and once the pipe is closed and empty.
pub fn bytes_in_pipe(pipe: BorrowedHandle) -> io::Result<u32> {
    let mut waiting = 0;
    // SAFETY: the handle is open, the buffer may be null when its size is 0, and `waiting` is a `u32`.
    match unsafe { PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut waiting, null_mut()) }
    {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(waiting),
    }
}
