//! Ends an engine and the processes that it has started, when it is dropped or however else the arena ends.

pub(super) use self::system::Watchdog;

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell that leads the engine's process group, and kills that group when its own input closes.
    pub(crate) struct Watchdog(Child);

    impl Watchdog {
        pub(crate) fn spawn(engine: &mut Command) -> io::Result<(Child, Watchdog)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
            let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
            let watchdog = Watchdog(shell);
            Ok((engine.process_group(watchdog.0.id().cast_signed()).spawn()?, watchdog))
        }
    }

    impl Drop for Watchdog {
        fn drop(&mut self) {
            // Waiting closes the input first.
            self.0.wait().ok();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps Ctrl-C from the engine, which would otherwise seem to have crashed.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job, whose processes Windows ends when its handle closes.
    pub(crate) struct Watchdog {
        _job: Job,
    }

    impl Watchdog {
        pub(crate) fn spawn(engine: &mut Command) -> io::Result<(Child, Watchdog)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let mut child = engine.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // An engine that has exited already cannot join, and is found to have crashed.
            if let (Err(error), Ok(None)) =
                (job.assign_process(child.as_raw_handle() as isize), child.try_wait())
            {
                child.kill()?;
                return Err(error.into());
            }
            Ok((child, Watchdog { _job: job }))
        }
    }
}
