//! The names of the methods, the switches that leave them out, and the log of what each did.
//!
//! Each kind of puzzle lists its methods in a table of its own. A method either takes
//! [turns](super::turns) with others, or runs alone through [`Context::settle`],
//! [`Context::attempt`] or [`Context::assist`].

use std::time::Duration;

use super::{Context, fold, locked, spread, tile};

/// A row of a table of methods.
#[derive(Debug, PartialEq, Eq)]
pub struct MethodInfo {
    /// The kind of puzzle, a full stop and a word or two, such as `tile.frontier`.
    pub name: &'static str,
    pub meaning: &'static str,
    /// It cannot be switched off, because some queries have no other complete method.
    pub is_required: bool,
}

/// Every method of every kind.
pub fn methods() -> impl Iterator<Item = &'static MethodInfo> {
    [fold::methods::ALL, tile::methods::ALL, spread::methods::ALL].into_iter().flatten().copied()
}

/// Makes a constant of each row, and `ALL` of them all.
macro_rules! method_table {
    ($($constant:ident $name:literal $need:ident $meaning:literal;)*) => {
        $(
            #[doc = $meaning]
            pub(in crate::solve) const $constant: &crate::solve::MethodInfo =
                &crate::solve::MethodInfo {
                    name: $name,
                    meaning: $meaning,
                    is_required: crate::solve::methods::method_table!($need),
                };
        )*
        pub(in crate::solve) const ALL: &[&crate::solve::MethodInfo] = &[$($constant),*];
    };
    (required) => { true };
    (optional) => { false };
}
pub(super) use method_table;

/// What one method did for a query. That includes the work of any methods that it called on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodRecord {
    pub method: &'static MethodInfo,
    pub steps: u64,
    pub time: Duration,
    /// True of one method at most, and of none if the query was stopped.
    pub has_settled: bool,
}

/// How far a query had come when a method started.
pub(super) struct Mark {
    steps: u64,
    time: Duration,
}

/// Why a method cannot be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwitchError {
    Unknown,
    Required,
}

impl Context {
    /// Leaves out one of the [`methods`]. The answer stays right, but may take longer.
    pub fn switch_off(&mut self, name: &str) -> Result<(), SwitchError> {
        let method = methods().find(|method| method.name == name).ok_or(SwitchError::Unknown)?;
        if method.is_required {
            return Err(SwitchError::Required);
        }
        self.switched_off.push(method);
        Ok(())
    }

    /// The methods that have run, in the order that they first returned.
    pub fn log(&self) -> Vec<MethodRecord> {
        locked(&self.state.log).clone()
    }

    pub(super) fn is_on(&self, method: &MethodInfo) -> bool {
        self.switched_off.iter().all(|other| other.name != method.name)
    }

    /// Runs a method that ends the query. Ask [`is_on`](Self::is_on) first, unless it is required.
    pub(super) fn settle<T>(&self, method: &'static MethodInfo, run: impl FnOnce() -> T) -> T {
        let answer = self.logged(method, run);
        self.credit(Some(method));
        answer
    }

    /// Runs a method that ends the query if it gives anything, unless it is switched off.
    pub(super) fn attempt<T, E>(
        &self,
        method: &'static MethodInfo,
        run: impl FnOnce() -> Result<Option<T>, E>,
    ) -> Result<Option<T>, E> {
        let answer = self.assist(method, run)?.flatten();
        Ok(answer.inspect(|_| self.credit(Some(method))))
    }

    /// Runs a method that only helps others, such as a presolve, unless it is switched off.
    pub(super) fn assist<T, E>(
        &self,
        method: &'static MethodInfo,
        run: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        self.is_on(method).then(|| self.logged(method, run)).transpose()
    }

    /// Charges a method with the time of `run`, and the steps that the query takes meanwhile.
    pub(super) fn logged<T>(&self, method: &'static MethodInfo, run: impl FnOnce() -> T) -> T {
        let start = self.mark();
        let result = run();
        self.record(method, start, None);
        result
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { steps: self.steps(), time: self.elapsed() }
    }

    /// Charges a method with the time since `start`, and with its own count of steps or else with
    /// all that the query has taken since.
    pub(super) fn record(&self, method: &'static MethodInfo, start: Mark, steps: Option<u64>) {
        let steps = steps.unwrap_or(self.steps() - start.steps);
        let time = self.elapsed().saturating_sub(start.time);
        let mut log = locked(&self.state.log);
        match log.iter_mut().find(|record| record.method.name == method.name) {
            Some(record) => {
                (record.steps, record.time) = (record.steps + steps, record.time + time)
            }
            None => log.push(MethodRecord { method, steps, time, has_settled: false }),
        }
    }

    /// The method that has the [credit](Self::credit) so far.
    pub(super) fn settler(&self) -> Option<&'static MethodInfo> {
        locked(&self.state.log).iter().find(|record| record.has_settled).map(|record| record.method)
    }

    /// Says which of the logged methods has settled the query. The last word holds, so one that
    /// has only settled a part of it gives way.
    pub(super) fn credit(&self, method: Option<&MethodInfo>) {
        for record in locked(&self.state.log).iter_mut() {
            record.has_settled = method.is_some_and(|method| method.name == record.method.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::pace::Pace;
    use super::*;

    #[test]
    fn each_name_switches_off_one_method_unless_that_is_required() {
        for method in methods() {
            let mut context = Context::default();
            let refusal = context.switch_off(method.name).err();
            assert_eq!(refusal, method.is_required.then_some(SwitchError::Required));
            let off = methods().filter(|other| !context.is_on(other)).count();
            assert_eq!(off, usize::from(!method.is_required), "{}", method.name);
        }
        assert_eq!(Context::default().switch_off("tile"), Err(SwitchError::Unknown));
    }

    #[test]
    fn methods_that_run_alone_are_logged_and_the_last_to_settle_has_the_credit() {
        let optional: Vec<_> = methods().filter(|method| !method.is_required).collect();
        let mut context = Context::default();
        context.switch_off(optional[0].name).unwrap();
        let walk = |steps| Pace::new(&context).step(steps).map(Some);
        assert_eq!(context.attempt(optional[0], || walk(1)), Ok(None));
        assert_eq!(context.attempt(optional[1], || walk(20)), Ok(Some(())));
        context.settle(optional[2], || walk(300)).unwrap();
        context.assist(optional[1], || walk(5000)).unwrap();
        let log = context.log().into_iter().map(|it| (it.method, it.steps, it.has_settled));
        assert_eq!(Vec::from_iter(log), [(optional[1], 5020, false), (optional[2], 300, true)]);
    }
}
