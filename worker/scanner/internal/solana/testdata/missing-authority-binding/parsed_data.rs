use steel::*;

pub fn process(program_id: &Pubkey, accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let (command, data) = parse_instruction(&crate::ID, program_id, data)?;
    match command {
        Command::Rate => set_rate(accounts, data),
        Command::Limit => set_limit(accounts, data),
    }
}

fn set_rate(accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let [user, terms_info] = accounts else { return Err(NotEnoughAccountKeys) };
    user.is_signer()?;
    let terms = terms_info.as_account_mut::<Terms>(&crate::ID)?.assert_mut(|t| t.keeper == *user.key)?;
    terms.rate = data[0];
    Ok(())
}

fn set_limit(accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let [user, terms_info] = accounts else { return Err(NotEnoughAccountKeys) };
    user.is_signer()?;
    terms_info.as_account_mut::<Terms>(&crate::ID)?.limit = data[0]; // want `compared with nothing`
    Ok(())
}
