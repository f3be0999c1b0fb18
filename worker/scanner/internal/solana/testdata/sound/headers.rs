use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult, pubkey::Pubkey};

pub fn enter(program_id: &Pubkey, accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    match Order::try_from_slice(data)? {
        Order::Open => open(program_id, accounts),
        Order::Rename(name) => rename(program_id, accounts, name),
    }
}

// The header says whether the account is in use, and is stored whole.
fn open(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [desk_info, clerk] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    assert!(clerk.is_signer && desk_info.is_signer && desk_info.owner == program_id);
    let desk = from_bytes_mut::<Desk>(&mut desk_info.data.borrow_mut());
    assert!(!desk.header.in_use);
    desk.header = Header { kind: Kind::Desk, in_use: true };
    desk.clerk = *clerk.key;
    Ok(())
}

// A decoder that ends in `_mut` gives a view, which needs no saving.
fn rename(program_id: &Pubkey, accounts: &[AccountInfo], name: u64) -> ProgramResult {
    let [desk_info, clerk] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    assert!(clerk.is_signer && desk_info.owner == program_id);
    let desk = Desk::try_from_slice_unchecked_mut(&mut desk_info.data.borrow_mut())?;
    assert!(desk.header.kind == Kind::Desk && desk.clerk == *clerk.key);
    desk.name = name;
    Ok(())
}

struct Header {
    kind: Kind,
    in_use: bool,
}

struct Desk {
    header: Header,
    clerk: Pubkey,
    name: u64,
}
