use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult, pubkey::Pubkey};

// The entry point takes the two accounts that every instruction has, and hands them on.
pub fn enter(program_id: &Pubkey, accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let (shared, rest) = accounts.split_at(2);
    let base = Base::load(program_id, shared)?;
    match Order::try_from_slice(data)? {
        Order::Rent(rent) => set_rent(&base, rent),
        Order::Heir(heir) => set_heir(&base, heir),
        Order::Limit(limit) => set_limit(&base, limit),
        Order::Tick => tick(&base, rest),
    }
}

fn set_rent(base: &Base, rent: u64) -> ProgramResult {
    let mut hall = Hall::view(base.hall)?;
    demand(hall.warden == *base.caller.key)?;
    hall.rent = rent;
    Ok(())
}

fn set_heir(base: &Base, heir: Pubkey) -> ProgramResult {
    let mut hall = Hall::view(base.hall)?;
    demand(hall.warden == *base.caller.key)?;
    hall.warden = heir;
    Ok(())
}

fn set_limit(base: &Base, limit: u64) -> ProgramResult {
    Hall::view(base.hall)?.limit = limit; // want `set_limit. changes .hall.limit.`
    Ok(())
}

// Anybody may wind the clock, though somebody has to sign as in every instruction.
fn tick(base: &Base, _rest: &[AccountInfo]) -> ProgramResult {
    Hall::view(base.hall)?.ticks += 1;
    Ok(())
}

struct Base<'a, 'info> {
    hall: &'a AccountInfo<'info>,
    caller: Signed<'a, 'info>,
}

impl<'a, 'info> Base<'a, 'info> {
    fn load(program_id: &Pubkey, accounts: &'a [AccountInfo<'info>]) -> Result<Self, ProgramError> {
        demand(accounts[0].owner == program_id)?;
        Ok(Self { hall: &accounts[0], caller: Signed::new(&accounts[1])? })
    }
}

struct Signed<'a, 'info> {
    info: &'a AccountInfo<'info>,
}

impl<'a, 'info> Signed<'a, 'info> {
    fn new(info: &'a AccountInfo<'info>) -> Result<Self, ProgramError> {
        demand(info.is_signer)?;
        Ok(Self { info })
    }
}

impl<'a, 'info> Deref for Signed<'a, 'info> {
    type Target = AccountInfo<'info>;

    fn deref(&self) -> &Self::Target {
        self.info
    }
}

fn demand(holds: bool) -> ProgramResult {
    if holds { Ok(()) } else { Err(ProgramError::InvalidArgument) }
}

trait Viewed: Pod {
    fn view<'a>(account: &'a AccountInfo) -> Result<RefMut<'a, Self>, ProgramError> {
        Ok(RefMut::map(account.try_borrow_mut_data()?, |bytes| from_bytes_mut(bytes)))
    }
}

#[derive(Pod, Viewed)]
struct Hall {
    warden: Pubkey,
    rent: u64,
    limit: u64,
    ticks: u64,
}
